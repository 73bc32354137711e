package io.sealgate.benchmarks.report;

/** One panel of an image. A series has its colour by the order in which it first appears. */
public sealed interface Chart permits BarChart, LineChart {}
