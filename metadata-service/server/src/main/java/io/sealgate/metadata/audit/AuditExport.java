package io.sealgate.metadata.audit;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The forms in which the log can be downloaded. */
enum AuditExport {
  JSONL("application/jsonl") {
    @Override
    void write(Iterator<AuditEntry> entries, Writer out) throws IOException {
      while (entries.hasNext()) {
        out.write(JsonMapper.shared().writeValueAsString(entries.next()) + '\n');
      }
    }
  },
  /** No cell can be a formula: names begin with a letter or digit, and free text is in details. */
  CSV("text/csv") {
    @Override
    void write(Iterator<AuditEntry> entries, Writer out) throws IOException {
      CsvWriter csv = CsvWriter.builder().build(out);
      csv.writeRecord("number", "time", "actor", "action", "volume", "subject", "details", "hash");
      while (entries.hasNext()) {
        AuditEntry entry = entries.next();
        csv.writeRecord(Stream.concat(entry.fields().stream(), Stream.of(entry.hash())).toList());
      }
      csv.flush();
    }
  };

  private final String mediaType;

  AuditExport(String mediaType) {
    this.mediaType = mediaType;
  }

  static AuditExport named(String format) {
    return switch (format) {
      case "jsonl" -> JSONL;
      case "csv" -> CSV;
      default -> throw new RequestException(Reason.INVALID, "The format must be jsonl or csv.");
    };
  }

  String contentType() {
    return mediaType + ";charset=utf-8";
  }

  abstract void write(Iterator<AuditEntry> entries, Writer out) throws IOException;
}
