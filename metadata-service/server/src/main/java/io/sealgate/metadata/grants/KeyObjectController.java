package io.sealgate.metadata.grants;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.Bodies;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.SigningKeys;
import io.sealgate.metadata.volumes.Volumes;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "keys")
final class KeyObjectController {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SignedKeyObject(
      KeyObject.Subject volume,
      @Schema(
              description =
                  "An armoured, signed OpenPGP message. Absent until an end-to-end volume's owner has sent one.")
          @Nullable String keyObject) {}

  record SigningKey(String fingerprint, String publicKey) {}

  private final Volumes volumes;
  private final KeyObjects keyObjects;
  private final SigningKeys signingKeys;
  private final EndToEndChanges endToEnd;

  KeyObjectController(
      Volumes volumes, KeyObjects keyObjects, SigningKeys signingKeys, EndToEndChanges endToEnd) {
    this.volumes = volumes;
    this.keyObjects = keyObjects;
    this.signingKeys = signingKeys;
    this.endToEnd = endToEnd;
  }

  @GetMapping("/volumes/{name}/key-object")
  @Allow(Who.VOLUME_READERS)
  @Operation(summary = "Show a volume's key object")
  SignedKeyObject showKeyObject(@PathVariable String name) {
    Volume volume = volumes.require(name).volume();
    return new SignedKeyObject(
        keyObjects.subjectOf(volume), keyObjects.current(volume).orElse(null));
  }

  @PutMapping("/volumes/{name}/key-object")
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Replace an end-to-end volume's key object, and with it its grants and its key",
      description =
          "The body is the signed message itself, of at most 4 MiB. `replaces` is the revision that it was made from.")
  void replaceKeyObject(
      @PathVariable String name,
      @RequestParam(defaultValue = "0") long replaces,
      HttpServletRequest request,
      Caller caller)
      throws IOException {
    String signed = new String(Bodies.read(request, KeyObject.MAX_BYTES), UTF_8);
    RequestException.check(signed.indexOf('\0') < 0, "A key object is text.");
    endToEnd.replace(name, signed, replaces, caller);
  }

  @GetMapping("/signing-key")
  @Allow(Who.USERS)
  @Operation(summary = "Show the OpenPGP key with which the service signs key objects")
  SigningKey showSigningKey() {
    PgpCertificate key = signingKeys.forKeyObjects().certificate();
    return new SigningKey(key.fingerprint(), key.armoured());
  }
}
