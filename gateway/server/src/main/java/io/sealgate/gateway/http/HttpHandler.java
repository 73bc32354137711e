package io.sealgate.gateway.http;

/** What the server does with requests. */
public interface HttpHandler {
  /**
   * Answers one request, on a worker thread that may block. If this returns or throws without
   * having sent a whole reply, the connection is closed.
   */
  void handle(Exchange exchange);

  /** A small reply for a request that is never handled. Runs on an event loop: must not block. */
  Reply refusal(Fault fault);
}
