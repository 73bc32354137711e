package io.sealgate.benchmarks.reuse;

import io.sealgate.lab.replay.Keeping;

/**
 * What the paper's text and tables state of the programs that a kernel stands in for. Nothing here
 * is read off a chart.
 *
 * @param nedSaving over AED, with Triple DES (section 4)
 * @param nedVulnerability average and maximum (section 4)
 * @param oracleSaving over AED, with AES, averaged over thresholds (section 5)
 * @param performanceGroups shares of groups I, II and III (Table 2)
 * @param securityGroups the same (Table 3)
 */
record Published(
    String programs,
    String nedSaving,
    String nedVulnerability,
    String oracleSaving,
    String performanceGroups,
    String securityGroups) {
  static Published of(Kernel kernel) {
    return switch (kernel) {
      case MATRIX_MULTIPLY ->
          new Published(
              "mxm",
              "56%",
              "33.33% / not stated",
              "38.9%",
              "0% / 0.59% / 99.41% at 1,000",
              "0% / 100% / 0% at 500");
      case LU ->
          new Published(
              "lu",
              "74%",
              "about 72% / 100%",
              "26.1%",
              "0.02% / 0.59% / 99.39% at 125",
              "0.03% / 0.6% / 99.37% at 50");
      case STENCIL ->
          new Published(
              "swim",
              "31%",
              "about 15% / 20%",
              "19.1%",
              "12.72% / 67.23% / 20.05% at 2,450",
              "0% / 10.91% / 89.09% at 2,000");
    };
  }

  String groups(Keeping preset) {
    return preset == Keeping.PERFORMANCE ? performanceGroups : securityGroups;
  }
}
