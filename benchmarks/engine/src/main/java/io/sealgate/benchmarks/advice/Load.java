package io.sealgate.benchmarks.advice;

import io.sealgate.advisor.Choice;
import io.sealgate.engine.plaintext.Access;
import java.util.List;

/**
 * One workload.
 *
 * @param present the choice under which it is metered
 * @param diskBytes the size of its block volume; 0 for an object volume
 */
record Load(
    String name,
    Choice present,
    long diskBytes,
    boolean writeBack,
    Filling filling,
    List<Access> requests) {

  static Load objects(String name, Choice present, Filling filling, Script script) {
    return new Load("Objects: " + name, present, 0, false, filling, script.requests());
  }

  static Load disk(String name, Choice present, long diskBytes, Filling filling, Script script) {
    return new Load("Disk: " + name, present, diskBytes, false, filling, script.requests());
  }

  Load withWriteBack() {
    return new Load(name + ", write-back", present, diskBytes, true, filling, requests);
  }

  int writtenBytes() {
    return Math.toIntExact(
        requests.stream().filter(Access::write).mapToLong(Access::lengthBytes).sum());
  }
}
