package io.sealgate.simulation.deployment;

import io.grpc.Status;
import java.util.List;

/** What the service sent, and how the call ended. */
record Answer(Status status, List<?> messages) {
  Answer(Status status) {
    this(status, List.of());
  }

  /** Null if there is none. */
  Object message() {
    return messages.isEmpty() ? null : messages.getFirst();
  }
}
