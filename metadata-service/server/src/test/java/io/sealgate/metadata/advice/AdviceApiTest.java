package io.sealgate.metadata.advice;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.sealgate.advisor.Choice;
import io.sealgate.contract.Costs;
import io.sealgate.contract.ExchangeCostsRequest;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.metadata.errors.RequestException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class AdviceApiTest {
  private static final ExchangeCostsRequest NOTHING = ExchangeCostsRequest.getDefaultInstance();

  @Test
  void aNewVolumeOfEitherKindIsToldToWait() {
    for (String volume : List.of(SERVICE.newVolume().path(), SERVICE.newDisk().path())) {
      JsonNode advice = SERVICE.admin().get(volume + "/advice").json();
      assertThat(advice.get("verdict").asString()).isEqualTo("too-little-traffic");
      assertThat(advice.get("goal").asString()).isEqualTo("speed");
      assertThat(advice.get("scheme").asString()).isEqualTo("merkle");
      assertThat(advice.get("reason").asString()).contains("0 bytes of the 64 MiB");
    }
  }

  @Test
  void anUnknownGoalOrVolumeIsRefused() {
    String advice = SERVICE.newVolume().path() + "/advice";
    SERVICE.admin().get(advice + "?goal=fun").assertProblem(400, "speed or space");
    SERVICE.admin().get("/api/v1/volumes/no-such-volume/advice").assertProblem(404, "volume");
  }

  @Test
  void oneGatewayIsAskedForCostsWhenTheyAreNeededOrOld() {
    JdbcClient jdbc = JdbcClient.create(SERVICE.pool());
    GatewayCosts costs = new GatewayCosts(jdbc);
    assertThat(costs.exchange(NOTHING).getWanted()).isFalse();

    CompletableFuture<Costs> needed = CompletableFuture.supplyAsync(costs::obtain);
    await().atMost(Duration.ofMinutes(1)).until(() -> costs.exchange(NOTHING).getWanted());
    assertThat(costs.exchange(NOTHING).getWanted()).isFalse();
    assertThatThrownBy(() -> costs.exchange(sending(Costs.getDefaultInstance())))
        .isInstanceOf(RequestException.class);
    costs.exchange(sending(complete()));
    assertThat(needed.join()).isEqualTo(complete());

    jdbc.sql("UPDATE gateway_costs SET timed_at = now() - interval '1 day', taken_at = '-infinity'")
        .update();
    assertThat(costs.obtain()).isEqualTo(complete());
    assertThat(costs.exchange(NOTHING).getWanted()).isTrue();
  }

  private static ExchangeCostsRequest sending(Costs costs) {
    return ExchangeCostsRequest.newBuilder().setCosts(costs).build();
  }

  private static Costs complete() {
    Costs.Builder costs = Costs.newBuilder().setBlobBytes(1 << 20);
    for (String name : Choice.ALL.stream().map(Choice::scheme).distinct().toList()) {
      SchemeCosts.Builder scheme = costs.addSchemesBuilder().setScheme(name);
      Choice.BLOCK_SIZES.forEach(size -> scheme.addByBlockSizeBuilder());
    }
    return costs.build();
  }
}
