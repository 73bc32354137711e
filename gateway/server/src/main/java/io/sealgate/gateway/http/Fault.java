package io.sealgate.gateway.http;

/** What can go wrong with a request before its meaning matters. */
public enum Fault {
  MALFORMED,
  HEAD_TOO_LARGE,
  OVERLOADED,
  TOO_MANY_CONNECTIONS,
  /** The client stopped sending, for good, before the end of its body. */
  INCOMPLETE_BODY,
  TIMED_OUT,
  /** The client is gone, and no reply can reach it. */
  DISCONNECTED
}
