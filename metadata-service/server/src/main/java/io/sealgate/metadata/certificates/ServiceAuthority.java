package io.sealgate.metadata.certificates;

/** The PEM text of the TLS folder's {@code ca.crt}, by which a gateway knows this service. */
public record ServiceAuthority(String pem) {}
