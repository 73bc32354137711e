package io.sealgate.gateway.trace;

import io.sealgate.contract.Recording;
import io.sealgate.engine.UnavailableException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A gateway's recorders that have something left to send, and the room they share. Thread-safe. */
final class Recorders {
  private final Recorder.Sink sink;
  private final Semaphore room;
  private final Set<Recorder> unfinished = ConcurrentHashMap.newKeySet();

  Recorders(Recorder.Sink sink, int maxWaitingRows) {
    this.sink = sink;
    this.room = new Semaphore(maxWaitingRows);
  }

  Recorder start(Recording recording) {
    Recorder recorder = new Recorder(recording, room);
    unfinished.add(recorder);
    return recorder;
  }

  void send() throws UnavailableException {
    for (Recorder recorder : unfinished) {
      recorder.send(sink);
    }
    unfinished.removeIf(Recorder::isDone);
  }

  void endAll() {
    unfinished.forEach(Recorder::end);
  }
}
