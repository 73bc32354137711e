package io.sealgate.simulation.agent;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Sends calls to their {@link StandIns}, and gives block volumes {@link SmallLimits}. */
final class Redirects extends ClassVisitor {
  static final String STAND_INS = Type.getInternalName(StandIns.class);

  /** Calls that take a time-out, or start a thread, or wait on a monitor of the JVM's. */
  private static final Pattern ESCAPES =
      Pattern.compile(
          """
          java/util/concurrent/(?!TimeUnit\\.).*TimeUnit;.*|java/util/concurrent/Executors\\..*\
          |java/util/concurrent/locks/.*\\.(awaitNanos|parkNanos).*\
          |java/util/concurrent/CompletableFuture\\.\\w+Async\\((?!.*Executor;).*\
          |java/lang/Thread\\.(<init>|ofVirtual|sleep|join\\([^)]).*|java/lang/Object\\.(wait|notify).*\
          """);

  /** The stand-ins' descriptors, by the owner, name and descriptor of what they stand for. */
  private static final Map<String, String> DESCRIPTORS = new HashMap<>();

  Redirects(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static void prepare() {
    for (Method method : StandIns.class.getMethods()) {
      if (!method.isAnnotationPresent(StandsFor.class)) {
        continue;
      }
      Type[] arguments = Type.getArgumentTypes(method);
      for (Class<?> owner : method.getAnnotation(StandsFor.class).value()) {
        int receivers =
            arguments.length > 0 && method.getParameterTypes()[0].isAssignableFrom(owner) ? 1 : 0;
        String original =
            Type.getMethodDescriptor(
                Type.getReturnType(method),
                Arrays.copyOfRange(arguments, receivers, arguments.length));
        DESCRIPTORS.put(
            Type.getInternalName(owner) + "." + method.getName() + original,
            Type.getMethodDescriptor(method));
      }
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new Calls(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      String call = owner + "." + name + descriptor;
      String standIn = DESCRIPTORS.get(call);
      if (standIn != null) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, STAND_INS, name, standIn, false);
        return;
      }
      if (ESCAPES.matcher(call).matches()) {
        super.visitLdcInsn(call);
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, STAND_INS, "refuse", "(Ljava/lang/String;)V", false);
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      super.visitInvokeDynamicInsn(
          name, descriptor, bootstrap, Stream.of(arguments).map(Calls::redirected).toArray());
    }

    /** For method references, such as {@code System::nanoTime}. */
    private static Object redirected(Object argument) {
      if (argument instanceof Handle method) {
        String standIn =
            DESCRIPTORS.get(method.getOwner() + "." + method.getName() + method.getDesc());
        if (standIn != null) {
          return new Handle(Opcodes.H_INVOKESTATIC, STAND_INS, method.getName(), standIn, false);
        }
      }
      return argument;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean limits =
          opcode == Opcodes.GETSTATIC && owner.equals("io/sealgate/engine/volume/Limits");
      super.visitFieldInsn(
          opcode, limits ? "io/sealgate/engine/volume/SmallLimits" : owner, name, descriptor);
    }
  }
}
