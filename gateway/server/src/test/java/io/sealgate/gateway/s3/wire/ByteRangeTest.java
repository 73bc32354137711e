package io.sealgate.gateway.s3.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteRangeTest {
  @Property(seed = "31")
  void selectsExactlyTheBytesThatAreNamedAndExist(
      @ForAll @IntRange(max = 40) int size,
      @ForAll @IntRange(max = 50) int first,
      @ForAll @IntRange(max = 50) int count) {
    assertThat(offsets("bytes=" + first + "-" + (first + count), size))
        .isEqualTo(
            IntStream.range(0, size).filter(i -> i >= first && i <= first + count).toArray());
    assertThat(offsets("bytes=" + first + "-", size))
        .isEqualTo(IntStream.range(first, size).toArray());
    assertThat(offsets("bytes=-" + count, size))
        .isEqualTo(IntStream.range(0, size).filter(i -> i >= size - count).toArray());
  }

  @Test
  void hugeNumbersDoNotWrap() {
    String huge = "9".repeat(30);
    assertThat(ByteRange.ofHeader("bytes=1-" + huge, 1L << 40))
        .isEqualTo(new ByteRange(1, (1L << 40) - 1));
    assertThat(ByteRange.ofHeader("bytes=-" + huge, 10)).isEqualTo(new ByteRange(0, 10));
    assertThat(ByteRange.ofHeader("bytes=" + huge + "-", 10).lengthBytes()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "bytes=",
        "bytes=-",
        "bytes=5-4",
        "bytes=a-b",
        "bytes=--1",
        "lines=1-2",
        "bytes=0-1,3-4"
      })
  void ignoresWhatItCannotRead(String header) {
    assertThat(ByteRange.ofHeader(header, 10)).isNull();
  }

  private static int[] offsets(String header, int size) {
    ByteRange range = ByteRange.ofHeader(header, size);
    return IntStream.range(
            (int) range.offsetBytes(), (int) (range.offsetBytes() + range.lengthBytes()))
        .toArray();
  }
}
