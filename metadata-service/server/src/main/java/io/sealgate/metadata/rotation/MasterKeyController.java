package io.sealgate.metadata.rotation;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/master-key")
@Tag(name = "master key")
final class MasterKeyController {
  /** Only a name: what the service loads or calls is for its own configuration to say. */
  record MasterKeyMove(@Nullable String provider) {}

  private final MasterKeyChanges changes;
  private final Keyring keyring;
  private final JdbcClient jdbc;
  private final Transactions transactions;

  MasterKeyController(
      MasterKeyChanges changes, Keyring keyring, JdbcClient jdbc, Transactions transactions) {
    this.changes = changes;
    this.keyring = keyring;
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  @GetMapping
  @Allow(Who.AUDITORS)
  @Operation(summary = "Show where the master key is, and its fingerprint")
  MasterKeyStatus showMasterKey() {
    return after(() -> {});
  }

  @PostMapping("/check")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Open the master key through its provider, as a start would")
  MasterKeyStatus checkMasterKey() {
    return after(() -> keyring.openAfresh(Generations.read(jdbc).current()));
  }

  @PostMapping("/rotate")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Replace the master key with a new one at the same provider")
  MasterKeyStatus rotateMasterKey(Caller caller) {
    return after(() -> changes.rotate(caller.name()));
  }

  @PostMapping("/move")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Replace the master key with one at a configured provider")
  MasterKeyStatus moveMasterKey(@RequestBody MasterKeyMove move, Caller caller) {
    return after(
        () -> changes.move(Objects.requireNonNullElse(move.provider(), ""), caller.name()));
  }

  private MasterKeyStatus after(Runnable action) {
    try {
      List<KeyProvider> providers = keyring.providers().all();
      action.run();
      return transactions.scan(() -> MasterKeyStatus.read(jdbc, providers));
    } catch (KeyProviderException e) {
      throw new RequestException(
          e.isRetryable() ? Reason.UNAVAILABLE : Reason.CONFLICT, e.sentence());
    }
  }
}
