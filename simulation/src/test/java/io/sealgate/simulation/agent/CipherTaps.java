package io.sealgate.simulation.agent;

import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has each of the engine's ciphers tell {@link Nonces} of the key and nonce of all that it seals.
 */
final class CipherTaps extends ClassVisitor {
  private static final String KEY_FIELD = "tappedKey";

  /** Each cipher is made from its key alone, and each of these methods takes the nonce first. */
  private static final Map<String, Set<String>> SEALING_METHODS =
      Map.of(
          "io/sealgate/engine/cipher/Gcm", Set.of("seal", "mac"),
          "io/sealgate/engine/cipher/Xts", Set.of("encrypt"),
          "io/sealgate/engine/cipher/Eme2", Set.of("encrypt"));

  private String owner;

  CipherTaps(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    super.visit(version, access, name, signature, parent, interfaces);
    owner = name;
    if (SEALING_METHODS.containsKey(owner)) {
      super.visitField(Opcodes.ACC_PRIVATE, KEY_FIELD, "[B", null, null).visitEnd();
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!SEALING_METHODS.containsKey(owner)) {
      return next;
    }
    return new MethodVisitor(api, next) {
      @Override
      public void visitCode() {
        super.visitCode();
        if (name.equals("<init>")) {
          super.visitVarInsn(Opcodes.ALOAD, 0);
          super.visitVarInsn(Opcodes.ALOAD, 1);
          super.visitFieldInsn(Opcodes.PUTFIELD, owner, KEY_FIELD, "[B");
        } else if (SEALING_METHODS.get(owner).contains(name)) {
          super.visitLdcInsn(owner.substring(owner.lastIndexOf('/') + 1));
          super.visitVarInsn(Opcodes.ALOAD, 0);
          super.visitFieldInsn(Opcodes.GETFIELD, owner, KEY_FIELD, "[B");
          super.visitVarInsn(Opcodes.ALOAD, 1);
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              "io/sealgate/simulation/model/Nonces",
              "spend",
              "(Ljava/lang/String;[B[B)V",
              false);
        }
      }
    };
  }
}
