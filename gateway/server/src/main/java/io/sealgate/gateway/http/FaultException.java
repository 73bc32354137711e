package io.sealgate.gateway.http;

import java.io.IOException;

/** The request's body could not be read, or its reply could not be written. */
public final class FaultException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Fault fault;

  FaultException(Fault fault) {
    super(fault.name());
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }
}
