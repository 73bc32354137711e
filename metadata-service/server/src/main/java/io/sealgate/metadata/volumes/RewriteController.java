package io.sealgate.metadata.volumes;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Rights;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "rewrites")
final class RewriteController {
  private final Volumes volumes;
  private final RewriteJobs jobs;
  private final VolumeChanges changes;
  private final Rights rights;

  RewriteController(Volumes volumes, RewriteJobs jobs, VolumeChanges changes, Rights rights) {
    this.changes = changes;
    this.rights = rights;
    this.volumes = volumes;
    this.jobs = jobs;
  }

  @GetMapping("/rewrites")
  @Allow(Who.USERS)
  @Operation(summary = "List each volume's latest rewrite, those under way first")
  List<RewriteStatus> listRewrites(Caller caller) {
    Predicate<String> visible = rights.visibleTo(caller);
    return jobs.all().stream().filter(job -> visible.test(job.volume())).toList();
  }

  @GetMapping("/volumes/{name}/rewrite")
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(summary = "Show a volume's latest rewrite")
  RewriteStatus showRewrite(@PathVariable String name) {
    volumes.require(name);
    return jobs.of(name)
        .orElseThrow(() ->
            new RequestException(
                Reason.NOT_FOUND,
                "The volume " + name + " has no rewrite: its sealing was never changed."));
  }

  @PostMapping("/volumes/{name}/rewrite/pause")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Pause a rewrite; new data is sealed the new way all the same")
  RewriteStatus pauseRewrite(@PathVariable String name, Caller caller) {
    changes.pauseRewrite(name, /* paused= */ true, caller);
    return showRewrite(name);
  }

  @PostMapping("/volumes/{name}/rewrite/resume")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Resume a paused rewrite")
  RewriteStatus resumeRewrite(@PathVariable String name, Caller caller) {
    changes.pauseRewrite(name, /* paused= */ false, caller);
    return showRewrite(name);
  }
}
