package io.sealgate.metadata.advice;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sealgate.advisor.Advice;
import io.sealgate.advisor.Advisor;
import io.sealgate.advisor.Goal;
import io.sealgate.advisor.Situation;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "advice")
final class AdviceController {
  record VolumeAdvice(
      @JsonUnwrapped Advice advice,
      @Schema(description = "False if a gateway's latest requests may be missing.")
          boolean complete) {}

  private final Volumes volumes;
  private final GatewaySync gateways;
  private final Situations situations;
  private final GatewayCosts costs;

  AdviceController(
      Volumes volumes, GatewaySync gateways, Situations situations, GatewayCosts costs) {
    this.volumes = volumes;
    this.gateways = gateways;
    this.situations = situations;
    this.costs = costs;
  }

  @GetMapping("/api/v1/volumes/{name}/advice")
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(
      summary = "Advise a scheme, a block size and reuse thresholds for a volume",
      description =
          "Takes in every request acknowledged so far. A deployment's first advice takes a few"
              + " seconds, while a gateway times the schemes.")
  VolumeAdvice adviseVolume(
      @PathVariable String name,
      @Parameter(description = "speed: the engine's time; space: integrity bytes.")
          @RequestParam(defaultValue = "speed")
          String goal) {
    Goal chosen = goalNamed(goal);
    Volumes.Found found = volumes.require(name);
    boolean complete = gateways.await(found.volume().getId());
    Situation situation = situations.of(found);
    return new VolumeAdvice(
        Advisor.hasAnythingToSay(situation.workload())
            ? new Advisor(costs.obtain()).advise(situation, chosen)
            : Advisor.adviseToWait(situation, chosen),
        complete);
  }

  private static Goal goalNamed(String label) {
    try {
      return Goal.named(label);
    } catch (IllegalArgumentException e) {
      throw new RequestException(Reason.INVALID, "The goal must be speed or space.");
    }
  }
}
