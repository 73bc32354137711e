package io.sealgate.metadata.commits;

import io.sealgate.contract.Attestation;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.sharing.RootClaim;
import java.util.function.BiPredicate;

/**
 * Whose batch this is, and so whose signature its roots must have.
 *
 * @param signer as {@code Attestation.signer} names it
 */
public record Author(String signer, BiPredicate<RootClaim, Attestation> hasSigned) {
  /** The nonce binds a signature to one writer, so nobody else can commit that root again. */
  boolean vouchesFor(
      RootClaim claim, Attestation attestation, WriterAuthentication rule, long writer) {
    return attestation.getSigner().equals(signer)
        && attestation.getNonce() == writer
        && !attestation.getSignature().isEmpty()
        && (rule == WriterAuthentication.SIGNED_LAZY || hasSigned.test(claim, attestation));
  }
}
