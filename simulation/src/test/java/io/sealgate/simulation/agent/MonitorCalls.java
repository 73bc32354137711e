package io.sealgate.simulation.agent;

import java.lang.reflect.Modifier;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Turns {@code synchronized} blocks and methods into calls that reach {@link Monitors}. */
final class MonitorCalls extends ClassVisitor {
  private String owner;

  MonitorCalls(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    owner = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor blocks =
        new Blocks(
            super.visitMethod(
                access & ~Opcodes.ACC_SYNCHRONIZED, name, descriptor, signature, exceptions));
    return Modifier.isSynchronized(access)
        ? new WholeMethod(blocks, Modifier.isStatic(access))
        : blocks;
  }

  private static final class Blocks extends MethodVisitor {
    Blocks(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
        String name = opcode == Opcodes.MONITORENTER ? "enterMonitor" : "exitMonitor";
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, Redirects.STAND_INS, name, "(Ljava/lang/Object;)V", false);
      } else {
        super.visitInsn(opcode);
      }
    }
  }

  /** Makes a method's body one synchronized block. */
  private final class WholeMethod extends MethodVisitor {
    private final boolean isStatic;
    private final Label body = new Label();

    WholeMethod(MethodVisitor next, boolean isStatic) {
      super(Opcodes.ASM9, next);
      this.isStatic = isStatic;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      onMonitor(Opcodes.MONITORENTER);
      super.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        onMonitor(Opcodes.MONITOREXIT);
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      Label thrown = new Label();
      super.visitTryCatchBlock(body, thrown, thrown, null);
      super.visitLabel(thrown);
      Object[] locals = isStatic ? new Object[0] : new Object[] {owner};
      super.visitFrame(
          Opcodes.F_FULL, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
      onMonitor(Opcodes.MONITOREXIT);
      super.visitInsn(Opcodes.ATHROW);
      super.visitMaxs(maxStack, maxLocals);
    }

    private void onMonitor(int opcode) {
      if (isStatic) {
        super.visitLdcInsn(Type.getObjectType(owner));
      } else {
        super.visitVarInsn(Opcodes.ALOAD, 0);
      }
      super.visitInsn(opcode);
    }
  }
}
