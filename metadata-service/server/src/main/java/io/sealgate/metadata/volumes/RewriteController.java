package io.sealgate.metadata.volumes;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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

  RewriteController(Volumes volumes, RewriteJobs jobs) {
    this.volumes = volumes;
    this.jobs = jobs;
  }

  @GetMapping("/rewrites")
  @Operation(summary = "List each volume's latest rewrite, those under way first")
  List<RewriteStatus> listRewrites() {
    return jobs.all();
  }

  @GetMapping("/volumes/{name}/rewrite")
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
  @Operation(summary = "Pause a rewrite; new data is sealed the new way all the same")
  RewriteStatus pauseRewrite(@PathVariable String name) {
    jobs.setPaused(name, true);
    return showRewrite(name);
  }

  @PostMapping("/volumes/{name}/rewrite/resume")
  @Operation(summary = "Resume a paused rewrite")
  RewriteStatus resumeRewrite(@PathVariable String name) {
    jobs.setPaused(name, false);
    return showRewrite(name);
  }
}
