package io.sealgate.metadata.audit;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AuditTest {
  private static final String LABEL = "=1+1, 100% \\\"Zoë\\\"";

  private final AdminClient admin = SERVICE.admin();
  private final TestUser user = TestUser.member(SERVICE);
  private final JdbcClient sql = SITE.sql();

  @Test
  void searchesNarrowByEachField() {
    TestVolume volume = user.newVolume();
    volume.deleteIfEmpty();
    user.api().post(user.path() + "/tokens", "{'label':'" + LABEL + "'}").assertDone();
    String about = "subject=" + user.name();
    JsonNode newest = search(about).get(0);

    assertThat(actions(about))
        .containsExactly("token.create", "volume.create", "token.create", "user.create");
    assertThat(actions("actor=" + user.name())).containsExactly("token.create", "volume.create");
    assertThat(actions("volume=" + volume.volume().getName()))
        .containsExactly("volume.delete", "volume.create");
    assertThat(actions(about + "&action=user")).containsExactly("user.create");
    assertThat(actions(about + "&action=use")).isEmpty();
    assertThat(search(about + "&text=" + URLEncoder.encode("100% \\\"zoë", UTF_8)))
        .containsExactly(newest);
    assertThat(search(about + "&text=_")).isEmpty();
    assertThat(search(about + "&since=" + newest.get("time").asString())).containsExactly(newest);
    assertThat(search(about + "&until=" + newest.get("time").asString())).hasSize(3);
    assertThat(actions(about + "&limit=1&before=" + newest.get("number")))
        .containsExactly("volume.create");
  }

  @Test
  void badSearchesNameTheirFault() {
    admin.get("/api/v1/audit?since=yesterday").assertProblem(400, "since");
    admin.get("/api/v1/audit?limit=0").assertProblem(400, "limit");
    admin.get("/api/v1/audit?text=%00").assertProblem(400, "text");
    admin.get("/api/v1/audit/export?until=2026-02-30").assertProblem(400, "until");
    admin.get("/api/v1/audit/export?format=xml").assertProblem(400, "jsonl or csv");
    admin.get("/api/v1/audit/verification?expect=abc").assertProblem(400, "NUMBER:HASH");
  }

  @Test
  void anExportOfSeveralPagesCanBeCheckedByTheDocumentedRule() {
    SERVICE
        .component(Transactions.class)
        .perform(() -> {
          for (int i = 0; i < 1001; i++) {
            SERVICE.component(AuditLog.class).record(Act.by("admin", "test.fill").with("é", i));
          }
        });

    List<String> lines = admin.get("/api/v1/audit/export").body().lines().toList();

    String hash = "0".repeat(64);
    for (String line : lines) {
      JsonNode entry = JsonMapper.shared().readTree(line);
      String fields =
          Stream.of("number", "time", "actor", "action", "volume", "subject", "details")
              .map(field -> "\0" + entry.get(field).asString())
              .collect(Collectors.joining());
      hash = Hashing.sha256().hashString(hash + fields, UTF_8).toString();
      assertThat(entry.get("hash").asString()).isEqualTo(hash);
    }
    assertThat(verify("").get("head").asString()).isEqualTo(lines.size() + ":" + hash);
  }

  @Test
  void aCsvExportKeepsTextAsText() throws IOException {
    admin.post(user.path() + "/tokens", "{'label':'" + LABEL + "'}").assertDone();
    String csv = admin.get("/api/v1/audit/export?format=csv&subject=" + user.name()).body();

    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(csv)) {
      List<NamedCsvRecord> rows = reader.stream().toList();
      assertThat(rows).hasSize(3);
      assertThat(rows.getLast().getField("details")).startsWith("{").contains(LABEL);
    }
  }

  @Test
  void changesAtTheSameTimeMakeOneChain() {
    long before = verify("").get("entries").asLong();

    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (int i = 0; i < 12; i++) {
        threads.execute(() -> admin.delete(SERVICE.newVolume().path()).assertDone());
      }
    }

    assertThat(verify("").get("entries").asLong()).isEqualTo(before + 24);
  }

  @Test
  void aChangeThatCannotBeLoggedIsNotMade() {
    sql.sql("ALTER TABLE audit_log ADD CONSTRAINT refuse CHECK (subject <> 'unlogged')").update();
    try {
      assertThat(admin.post("/api/v1/users", "{'name':'unlogged'}").status()).isEqualTo(500);
    } finally {
      sql.sql("ALTER TABLE audit_log DROP CONSTRAINT refuse").update();
    }

    admin.get("/api/v1/users/unlogged").assertProblem(404, "no user");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time = time + interval '1 microsecond'",
        "actor = 'other'",
        "action = 'other'",
        "volume = 'other'",
        "subject = ''",
        "details = details || ' '",
        "hash = sha256(hash)"
      })
  void aChangedEntryIsFound(String change) {
    long number = verify("").get("entries").asLong() - 1;

    whileDamaged(
        number,
        "UPDATE audit_log SET " + change,
        () -> assertThat(problem("")).isEqualTo("Entry " + number + " does not match its hash."));
  }

  @Test
  void aRemovedEntryIsFound() {
    long number = verify("").get("entries").asLong() - 1;

    whileDamaged(
        number,
        "DELETE FROM audit_log",
        () -> assertThat(problem("")).isEqualTo("Entry " + number + " is missing."));
  }

  @Test
  void onlyAKeptHeadShowsThatTheEndWasCutOffOrReplaced() {
    JsonNode kept = verify("");
    String expect = "?expect=" + kept.get("head").asString();

    whileDamaged(
        kept.get("entries").asLong(),
        "DELETE FROM audit_log",
        () -> {
          assertThat(verify("").get("intact").asBoolean()).isTrue();
          assertThat(problem(expect)).contains("ends before");
          user.newAccessKey();
          assertThat(problem(expect)).contains("not the expected one");
        });

    user.newAccessKey();
    assertThat(verify(expect).get("intact").asBoolean()).isTrue();
  }

  /** Puts the entry back afterwards, since other tests share the log. */
  private void whileDamaged(long number, String statement, Runnable check) {
    String row = " WHERE number = " + number;
    String saved =
        sql.sql("SELECT audit_log::text FROM audit_log" + row).query(String.class).single();
    sql.sql(statement + row).update();
    try {
      check.run();
    } finally {
      sql.sql("DELETE FROM audit_log" + row).update();
      sql.sql("INSERT INTO audit_log SELECT (?::audit_log).*").param(saved).update();
    }
  }

  private String problem(String query) {
    JsonNode result = verify(query);
    assertThat(result.get("intact").asBoolean()).isFalse();
    return result.get("problem").asString();
  }

  private JsonNode verify(String query) {
    return admin.get("/api/v1/audit/verification" + query).done();
  }

  private JsonNode search(String query) {
    return admin.get("/api/v1/audit?" + query).done();
  }

  private List<String> actions(String query) {
    return search(query).findValuesAsString("action");
  }
}
