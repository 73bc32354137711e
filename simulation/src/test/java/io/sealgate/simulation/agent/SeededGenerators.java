package io.sealgate.simulation.agent;

import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Turns {@code new SecureRandom()} into a {@link SeededRandom}. */
final class SeededGenerators extends ClassVisitor {
  SeededGenerators(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitTypeInsn(int opcode, String type) {
        super.visitTypeInsn(opcode, opcode == Opcodes.NEW ? seeded(type) : type);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String type, boolean isInterface) {
        super.visitMethodInsn(
            opcode, called.equals("<init>") ? seeded(owner) : owner, called, type, isInterface);
      }
    };
  }

  private static String seeded(String type) {
    return type.equals("java/security/SecureRandom")
        ? "io/sealgate/simulation/machine/SeededRandom"
        : type;
  }
}
