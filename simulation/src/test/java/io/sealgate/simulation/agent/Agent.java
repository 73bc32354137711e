package io.sealgate.simulation.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;

/** Ties the product's classes to the simulation as they are loaded. Their logic stays as it is. */
public final class Agent implements ClassFileTransformer {
  private static final Pattern GATEWAY =
      Pattern.compile("io/sealgate/(engine|gateway|scsi|workload)/.*");

  private Agent() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    // Lists the stand-ins now: a class that is first loaded during a transformation escapes it.
    Redirects.prepare();
    instrumentation.addTransformer(new Agent());
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    UnaryOperator<ClassVisitor> changes = name == null ? null : changesTo(name);
    if (changes == null) {
      return null;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    try {
      new ClassReader(bytes).accept(changes.apply(writer), 0);
    } catch (RuntimeException e) {
      // The JVM would ignore the exception, and load the class as it was.
      System.err.println("Cannot adapt " + name + ": " + e);
      return new byte[1];
    }
    return writer.toByteArray();
  }

  private static UnaryOperator<ClassVisitor> changesTo(String name) {
    if (GATEWAY.matcher(name).matches() && !name.endsWith("/SmallLimits")) {
      return next -> new CipherTaps(new SeededGenerators(new MonitorCalls(new Redirects(next))));
    }
    return switch (name) {
      case "io/sealgate/metadata/keys/Randomness" -> SeededGenerators::new;
      case "io/sealgate/metadata/blocks/RootMoves" -> FenceSwitch::new;
      default -> null;
    };
  }
}
