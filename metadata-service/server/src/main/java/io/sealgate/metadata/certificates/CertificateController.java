package io.sealgate.metadata.certificates;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/gateway-certificates")
@Tag(name = "gateway certificates")
final class CertificateController {
  /** The private key stays with the caller. */
  record NewCertificate(
      @Schema(description = "A P-256 key, as SubjectPublicKeyInfo in base64.")
          @Nullable String publicKey,
      @Schema(description = "A year by default, and at most ten.")
          @Nullable Long expiresInSeconds) {}

  private final GatewayCertificates certificates;

  CertificateController(GatewayCertificates certificates) {
    this.certificates = certificates;
  }

  @GetMapping
  @Allow(Who.AUDITORS)
  @Operation(summary = "List the certificates that have been issued")
  List<GatewayCertificates.CertificateDetails> listCertificates() {
    return certificates.list();
  }

  @PostMapping("/{gateway}")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Issue a certificate, whose holder can fetch every volume key")
  GatewayCertificates.IssuedCertificate issueCertificate(
      @PathVariable String gateway, @RequestBody NewCertificate wanted, Caller caller) {
    return certificates.issue(
        gateway,
        requireNonNullElse(wanted.publicKey(), ""),
        wanted.expiresInSeconds(),
        /* renewal= */ false,
        caller);
  }

  @PostMapping("/{gateway}/renew")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Issue a gateway's next certificate; the earlier one stays in force")
  GatewayCertificates.IssuedCertificate renewCertificate(
      @PathVariable String gateway, @RequestBody NewCertificate wanted, Caller caller) {
    return certificates.issue(
        gateway,
        requireNonNullElse(wanted.publicKey(), ""),
        wanted.expiresInSeconds(),
        /* renewal= */ true,
        caller);
  }

  @DeleteMapping("/{gateway}")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Revoke a gateway's certificates, or one of them",
      description = "Answers once no replica accepts a call from it.")
  void revokeCertificate(
      @PathVariable String gateway,
      @RequestParam(required = false) @Nullable String serial,
      Caller caller) {
    certificates.revoke(gateway, serial, caller);
  }
}
