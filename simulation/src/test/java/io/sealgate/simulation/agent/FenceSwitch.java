package io.sealgate.simulation.agent;

import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Passes the statements that move a root through {@link Removal#applyTo}. */
final class FenceSwitch extends ClassVisitor {
  FenceSwitch(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitLdcInsn(Object constant) {
        super.visitLdcInsn(constant);
        if (constant instanceof String text && text.contains("lease_token")) {
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              "io/sealgate/simulation/faults/Removal",
              "applyTo",
              "(Ljava/lang/String;)Ljava/lang/String;",
              false);
        }
      }
    };
  }
}
