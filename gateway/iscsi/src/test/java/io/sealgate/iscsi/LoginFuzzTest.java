package io.sealgate.iscsi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.sealgate.iscsi.login.Directory;
import io.sealgate.iscsi.login.Login;
import io.sealgate.iscsi.login.LoginException;
import io.sealgate.iscsi.login.Parameters;
import io.sealgate.iscsi.pdu.Digests;
import io.sealgate.iscsi.pdu.LoginRequest;
import io.sealgate.iscsi.pdu.PduEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The input is requests, each its flags, a byte for its other fields, and its text. A login that
 * ends has parameters that were announced and are within limits, and has proved what it had to.
 */
@Tag("full")
@Timeout(60)
class LoginFuzzTest {
  /** Between requests. No UTF-8 text has this byte. */
  private static final String NEXT = "\377";

  /** Stands for the right answer to the latest challenge, which is random. */
  private static final String PROOF = "<proof>";

  private static final String SECRET = "initiator secret";
  private static final String LOCKED = "locked";

  private static final Directory<String> DIRECTORY =
      new Directory<>() {
        @Override
        public Optional<String> named(String name) {
          return Optional.of(name).filter(Set.of("open", LOCKED, "moved")::contains);
        }

        @Override
        public Optional<String> ofUser(String user) {
          return Optional.of(LOCKED).filter(target -> user.equals("alice"));
        }

        @Override
        public Optional<String> elsewhere(String target) {
          return Optional.of("other:3260").filter(portal -> target.equals("moved"));
        }

        @Override
        public boolean isSame(String one, String other) {
          return one.equals(other);
        }

        @Override
        public Optional<Directory.Accounts> accountsOf(String target) {
          return Optional.of(
                  new Directory.Accounts(
                      new Directory.Account("alice", SECRET),
                      new Directory.Account("disk", "target secret")))
              .filter(accounts -> target.equals(LOCKED));
        }
      };

  static Stream<byte[]> seeds() {
    String operational =
        request(
            0x87,
            "HeaderDigest=CRC32C,None",
            "DataDigest=None",
            "InitialR2T=No",
            "ImmediateData=Yes",
            "MaxBurstLength=0x4000",
            "FirstBurstLength=65536",
            "MaxRecvDataSegmentLength=4096",
            "MaxOutstandingR2T=8",
            "ErrorRecoveryLevel=2",
            "DefaultTime2Wait=2",
            "IFMarker=No",
            "X-a=b");
    String chap =
        request(0x81, "AuthMethod=CHAP,None")
            + request(0x01, "CHAP_A=7,5")
            + request(0x81, "CHAP_N=alice", "CHAP_R=" + PROOF, "CHAP_I=1", "CHAP_C=0bAAAA");
    return Stream.of(
            request(0x81, "InitiatorName=a", "TargetName=open", "AuthMethod=None") + operational,
            request(0x40, "InitiatorName=a", "TargetName=locked") + chap + operational,
            request(0x40, "InitiatorName=a", "SessionType=Discovery") + chap + request(0x87),
            request(0x87, "InitiatorName=a", "TargetName=moved"))
        .map(text -> text.getBytes(ISO_8859_1));
  }

  @MethodSource("seeds")
  @FuzzTest
  void logIn(byte[] input) throws GeneralSecurityException {
    Login<String> login = new Login<>(DIRECTORY, () -> 256 << 10);
    Map<String, String> answered = new HashMap<>();
    boolean proved = false;
    for (String request : new String(input, ISO_8859_1).split(NEXT, -1)) {
      if (request.length() < 2) {
        return;
      }
      String text = request.substring(2);
      if (answered.getOrDefault("CHAP_C", "").startsWith("0x") && text.contains(PROOF)) {
        text = text.replace(PROOF, proof(answered));
        proved = true;
      }
      Login.Step<String> step;
      try {
        step = login.next(header(request.charAt(0), request.charAt(1)), text.getBytes(ISO_8859_1));
      } catch (LoginException refused) {
        assertThat(refused.status().code())
            .as("a redirection, or the initiator's fault")
            .isLessThan(0x300);
        assertThat(refused.getMessage()).as("safe to log").matches("[ -~]+");
        return;
      }
      Map<String, String> answers = answersOf(step);
      assertThat(proved || !answers.getOrDefault("CHAP_R", "").startsWith("0x"))
          .as("the target proves itself second")
          .isTrue();
      answered.putAll(answers);
      if (step.result().isPresent()) {
        Login.Result<String> result = step.result().get();
        assertThat(proved || !result.target().equals(Optional.of(LOCKED)))
            .as("CHAP was passed")
            .isTrue();
        assertThat(result.discovery() || result.target().isPresent()).isTrue();
        check(result.parameters(), answered);
        return;
      }
    }
  }

  private static void check(Parameters agreed, Map<String, String> answered) {
    assertThat(agreed.sendSegmentBytes()).isBetween(512, 256 << 10);
    assertThat(agreed.maxBurstBytes())
        .isBetween(512, 1 << 20)
        .isEqualTo(number(answered, "MaxBurstLength", 256 << 10));
    assertThat(agreed.firstBurstBytes())
        .isBetween(512, 256 << 10)
        .isEqualTo(
            Math.min(agreed.maxBurstBytes(), number(answered, "FirstBurstLength", 64 << 10)));
    assertThat(agreed.outstandingR2ts())
        .isBetween(1, 4)
        .isEqualTo(number(answered, "MaxOutstandingR2T", 1));
    assertThat(agreed.digests().header()).isEqualTo("CRC32C".equals(answered.get("HeaderDigest")));
    assertThat(agreed.digests().data()).isEqualTo("CRC32C".equals(answered.get("DataDigest")));
    assertThat(agreed.initialR2t()).isNotEqualTo("No".equals(answered.get("InitialR2T")));
    assertThat(agreed.immediateData()).isNotEqualTo("No".equals(answered.get("ImmediateData")));
  }

  private static int number(Map<String, String> answered, String key, int standard) {
    String answer = answered.getOrDefault(key, "Reject");
    return answer.equals("Reject") ? standard : Integer.parseInt(answer);
  }

  private static Map<String, String> answersOf(Login.Step<String> step) {
    ByteBuf sent =
        new PduEncoder(UnpooledByteBufAllocator.DEFAULT, Digests.NONE)
            .encode(step.response(1), 0, 0, 0);
    try {
      assertThat(sent.getMedium(5)).isLessThanOrEqualTo(8192);
      return new Frame(new byte[48])
          .withData(ByteBufUtil.getBytes(sent, 48, sent.getMedium(5)))
          .keys();
    } finally {
      sent.release();
    }
  }

  private static String proof(Map<String, String> answered) throws GeneralSecurityException {
    MessageDigest md5 = MessageDigest.getInstance("MD5");
    md5.update((byte) Integer.parseInt(answered.get("CHAP_I")));
    md5.update(SECRET.getBytes(UTF_8));
    return "0x"
        + HexFormat.of()
            .formatHex(md5.digest(HexFormat.of().parseHex(answered.get("CHAP_C").substring(2))));
  }

  private static LoginRequest header(int flags, int others) {
    return new LoginRequest(
        (flags & 0x80) != 0,
        (flags & 0x40) != 0,
        (flags >> 2) & 3,
        flags & 3,
        others >> 7,
        others & 1,
        others & 2,
        1,
        others & 4);
  }

  private static String request(int flags, String... pairs) {
    return (char) flags + "\0" + String.join("\0", pairs) + "\0" + NEXT;
  }
}
