package io.sealgate.simulation.deployment;

import io.grpc.Status;

/** How a call ended. The message is null unless the status is OK. */
record Answer(Status status, Object message) {}
