package io.sealgate.metadata.audit;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Who;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/audit")
@Tag(name = "audit")
final class AuditController {
  private final AuditSearch search;

  AuditController(AuditSearch search) {
    this.search = search;
  }

  @GetMapping
  @Allow(Who.AUDITORS)
  @Operation(
      summary = "Search the audit log, the newest entry first",
      description = "For the next page, give the last entry's number as before.")
  List<AuditEntry> searchAudit(
      @ParameterObject AuditFilter filter,
      @RequestParam(required = false) @Nullable Long before,
      @RequestParam(defaultValue = "100") int limit) {
    return search.newestFirst(filter, requireNonNullElse(before, Long.MAX_VALUE), limit);
  }

  @GetMapping("/export")
  @Allow(Who.AUDITORS)
  @Operation(summary = "Download the audit log as jsonl or csv, the oldest entry first")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content = {@Content(mediaType = "application/jsonl"), @Content(mediaType = "text/csv")})
  void exportAudit(
      @ParameterObject AuditFilter filter,
      @RequestParam(defaultValue = "jsonl") String format,
      HttpServletResponse reply)
      throws IOException {
    AuditExport export = AuditExport.named(format);
    Iterator<AuditEntry> entries = search.oldestFirst(filter);
    reply.setContentType(export.contentType());
    reply.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=audit." + format);
    export.write(entries, reply.getWriter());
  }

  @GetMapping("/verification")
  @Allow(Who.AUDITORS)
  @Operation(
      summary = "Check the audit log's hash chain",
      description =
          "With expect, a head from an earlier check, the chain must also pass through it.")
  Verification verifyAudit(@RequestParam(required = false) @Nullable String expect) {
    return Verification.of(search.oldestFirst(AuditFilter.ALL), expect);
  }
}
