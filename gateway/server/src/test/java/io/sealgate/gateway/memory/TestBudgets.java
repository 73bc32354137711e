package io.sealgate.gateway.memory;

/** Budgets that do not depend on the JVM that runs the tests. */
public final class TestBudgets {
  public static final MemoryBudget USUAL =
      MemoryBudget.of(null, 64 << 20, new MemoryBudget.Jvm(768 << 20, 576 << 20));

  private TestBudgets() {}
}
