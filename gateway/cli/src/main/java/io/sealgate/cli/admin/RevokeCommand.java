package io.sealgate.cli.admin;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.cli.terminal.Terminal;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code sealgate revoke}. */
@Command(name = "revoke", description = "Take back a grant, at every gateway.")
public final class RevokeCommand implements Runnable {
  @Spec CommandSpec spec;

  @Mixin GrantName name = new GrantName();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = {
        "drop keeps the key; lazy makes a new one for new data; now seals old data again too.",
        "By default drop for a user who has never had a public key, and otherwise lazy."
      })
  Rekeying.@Nullable Mode mode;

  @Mixin Rekeying rekeying = new Rekeying();

  @Override
  public void run() {
    AdminClient api = AdminClient.fromEnvironment();
    Terminal terminal = Terminal.of(spec);
    boolean endToEnd = name.volume.isEndToEnd(api, terminal);
    JsonNode revoked =
        endToEnd ? revokeAsKeyHolder(api, terminal) : api.delete(name.path() + query());
    for (JsonNode way : revoked.path("stillAllowedAs")) {
      terminal.notice("warning: " + warning(name.grantee.text(), way.asString()));
    }
    rekeying.print(
        name.volume,
        revoked,
        !endToEnd,
        "Revoked the grant on %s from %s.".formatted(name.subjectInWords(), name.inWords()),
        terminal);
  }

  private static String warning(String grantee, String way) {
    return switch (way) {
      case "public" -> "the bucket is public, so " + grantee + " still has what anyone has.";
      case "policy-principal" ->
          "the bucket's policy names " + grantee + ", who may still have access.";
      case "acl-grantee" -> grantee + " still has access through the bucket's ACL.";
      default -> grantee + " still has access as " + way + ".";
    };
  }

  private StringJoiner query() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    AuditFilter.add(query, "mode", mode == null ? null : mode.text());
    AuditFilter.add(query, "file", name.file);
    return query;
  }

  private JsonNode revokeAsKeyHolder(AdminClient api, Terminal terminal) {
    Rekeying.Mode chosen = requireNonNullElse(mode, Rekeying.Mode.LAZY);
    rekeying.asKeyHolder(
        name.volume,
        chosen,
        volume ->
            volume.revoke(
                name.user(), Optional.ofNullable(name.file), chosen != Rekeying.Mode.DROP),
        terminal);
    return Rekeying.describe(name.asJson(), name.volume, chosen, api);
  }
}
