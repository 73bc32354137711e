package io.sealgate.lab.trace;

import static io.sealgate.lab.trace.Operation.DELETE;
import static io.sealgate.lab.trace.Operation.FLUSH;
import static io.sealgate.lab.trace.Operation.READ;
import static io.sealgate.lab.trace.Operation.TRIM;
import static io.sealgate.lab.trace.Operation.WRITE;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceReaderTest {
  private static final String BOM = "\uFEFF";
  private static final String HEADER = "operation,offset,length\n";
  private static final String CSV =
      """
      time,operation,file,offset,length,stream
      0.5,write,a,0,8192,load
      1.25,read,b,123456789012,512,scan
      2.0,trim,a,4096,4096,load
      2.5,delete,b,0,0,scan
      3.0,flush,a,0,0,load
      """;
  private static final List<Request> REQUESTS =
      List.of(
          new Request(WRITE, 0, 0, 8192, 1),
          new Request(READ, 1, 123456789012L, 512, 2),
          new Request(TRIM, 0, 4096, 4096, 1),
          new Request(DELETE, 1, 0, 0, 2),
          new Request(FLUSH, 0, 0, 0, 1));

  static Stream<Named<byte[]>> spellings() {
    String german = CSV.replace(',', ';').replace('.', ',');
    return Stream.of(
        text("plain", CSV),
        text("byte order mark", BOM + CSV),
        named("UTF-16LE with tabs", (BOM + CSV.replace(',', '\t')).getBytes(UTF_16LE)),
        named("UTF-16BE", (BOM + CSV).getBytes(UTF_16BE)),
        text("CRLF", CSV.replace("\n", "\r\n")),
        text("CR", CSV.replace('\n', '\r')),
        text("no last line end", CSV.strip()),
        text("semicolons and decimal commas", german),
        text("sep line", BOM + "sep=;\r\n" + german),
        text("sep line with a rare separator", "sep=~\n" + CSV.replace(',', '~')),
        text("quotes", german.replaceAll("[^;\n]+", "\"$0\"")),
        text("quoted decimal commas", CSV.replaceAll("(\\d)\\.(\\d+)", "\"$1,$2\"")),
        text("capitals", CSV.toUpperCase(Locale.ROOT)),
        text("spaces", CSV.replaceAll("[^,\n]+", " $0\u00a0")),
        text("spaces around quotes", CSV.replaceAll("[^,\n]+", " \"$0\" ")),
        text("blank rows", "\n" + CSV.replace("\n", "\n\n,,,,,\n \n")),
        text("empty columns at the end", CSV.replace("\n", ",,\n")),
        text("a title", "My trace,,\n\n" + CSV),
        text("an unknown column", CSV.replaceAll("(?m)^(?=.)", "\"a,\nb\",")),
        text("another order", CSV.replaceAll("(?m)^([^,]+),(.*)$", "$2,$1")),
        text("dates", CSV.replaceAll("(?m)^\\d", "2026-01-02T03:04:0$0")),
        text("formatted numbers", german.replace("8192", "8.192,00").replace("512", "512,0")));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingReadsTheSame(byte[] csv) throws IOException {
    assertThat(TraceReader.read(new ByteArrayInputStream(csv))).containsExactlyElementsOf(REQUESTS);
  }

  @Test
  void threeColumnsAreEnough() throws IOException {
    assertThat(read("Size (bytes),Op,Offset\n10,W,20\n,flush\n"))
        .containsExactly(new Request(WRITE, 0, 20, 10, 0), new Request(FLUSH, 0, 0, 0, 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,seek,a,0,1                    | the operation 'seek' is not read, write
          1,,a,0,1                        | the operation is missing
          1,read,a,0                      | the length is missing
          1,read,a,-1,1                   | the offset '-1' is negative
          1,read,a,0,1.5                  | the length '1.5' is not a whole number
          1,read,a,0,4k                   | the length '4k' is not a whole number
          1,read,a,0,4.000                | the length '4.000' may have thousands or decimals
          1,read,a,1.2E+11,1              | the offset '1.2E+11' has been rounded
          1,read,a,"1,2E+11",1            | the offset '1,2E+11' has been rounded
          1,read,1.2E+11,0,1              | the file '1.2E+11' has been rounded
          soon,read,a,0,1                 | the time 'soon' is neither
          1,read,a,4,096,512              | the row has 6 cells, but the header has 5
          1,read,"a,0,1                   | a quote is out of place
          1,read,"a"b,0,1                 | a quote is out of place
          1,read,a,99999999999999999999,1 | the offset '99999999999999999999' is past 1 PiB
          1,read,a,1125899906842624,1     | the request ends past 1 PiB
          1,read,a,0,1099511627776        | the trace reads and writes more than 1 TiB
          """)
  void aBadRowIsRefusedWithItsTrueLine(String row, String cause) {
    String above = "sep=,\ntime,op,file,offset,length\n\n,,,,\n0,read,\"two\nlines\",0,1\n";
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertThatThrownBy(() -> read((above + row + "\n2,read,a,0,1\n").replace("\n", lineEnd)))
          .isInstanceOf(TraceException.class)
          .hasMessageStartingWith("line 7: " + cause);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                             | it is empty
          read,0,4096                    | line 1: a trace is CSV text, and starts with a header
          operation;offset;bytes         | line 1: the header has no column named length
          operation,offset,length,Offset | line 1: the header has two columns named offset
          """)
  void aBadHeaderIsRefused(String header, String cause) {
    assertThatThrownBy(() -> read(header)).hasMessageStartingWith(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", ",", "\"\"\""})
  void anEndlessRowIsRefused(String piece) {
    assertThatThrownBy(() -> TraceReader.read(endless(HEADER + "read,0,1\nread,0,", piece)))
        .hasMessageStartingWith("line 3: ")
        .hasMessageEndingWith("more than 65,536 characters");
  }

  @Test
  @Tag("full")
  void endlessRowsAreRefused() {
    assertThatThrownBy(() -> TraceReader.read(endless(HEADER, "r,0,1\n")))
        .hasMessage("line 5000002: the trace has more than 5,000,000 requests");
  }

  private static InputStream endless(String start, String piece) {
    return new SequenceInputStream(
        new ByteArrayInputStream(start.getBytes(UTF_8)),
        new InputStream() {
          private int position;

          @Override
          public int read() {
            return piece.charAt(position++ % piece.length());
          }

          @Override
          public int read(byte[] into, int at, int length) {
            for (int i = 0; i < length; i++) {
              into[at + i] = (byte) read();
            }
            return length;
          }
        });
  }

  private static Named<byte[]> text(String name, String csv) {
    return named(name, csv.getBytes(UTF_8));
  }

  private static Trace read(String csv) throws IOException {
    return TraceReader.read(new ByteArrayInputStream(csv.getBytes(UTF_8)));
  }
}
