package io.sealgate.iscsi;

import static io.sealgate.iscsi.Initiator.OPERATIONAL;
import static io.sealgate.iscsi.Initiator.OPERATIONAL_TO_FULL;
import static io.sealgate.iscsi.Initiator.SECURITY_TO_OPERATIONAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest extends ServerFixture {
  @Test
  void answersWhatLinuxOffersWithItsOwnLimits() throws IOException {
    Frame response =
        connect()
            .logIn(
                "InitiatorAlias=host",
                "HeaderDigest=None",
                "DataDigest=None",
                "DefaultTime2Wait=2",
                "DefaultTime2Retain=0",
                "IFMarker=No",
                "OFMarker=No",
                "ErrorRecoveryLevel=0",
                "InitialR2T=No",
                "ImmediateData=Yes",
                "MaxBurstLength=16776192",
                "FirstBurstLength=262144",
                "MaxOutstandingR2T=1",
                "MaxConnections=1",
                "DataPDUInOrder=Yes",
                "DataSequenceInOrder=Yes",
                "MaxRecvDataSegmentLength=262144");

    assertThat(response.pairs())
        .containsExactlyInAnyOrder(
            "TargetPortalGroupTag=1",
            "HeaderDigest=None",
            "DataDigest=None",
            "DefaultTime2Wait=2",
            "DefaultTime2Retain=0",
            "IFMarker=No",
            "OFMarker=No",
            "ErrorRecoveryLevel=0",
            "InitialR2T=No",
            "ImmediateData=Yes",
            "MaxBurstLength=1048576",
            "FirstBurstLength=262144",
            "MaxOutstandingR2T=1",
            "MaxConnections=1",
            "DataPDUInOrder=Yes",
            "DataSequenceInOrder=Yes",
            "MaxRecvDataSegmentLength=262144");
    assertThat(response.flags()).isEqualTo(OPERATIONAL_TO_FULL);
    assertThat(response.header.getShort(14)).as("TSIH").isNotZero();
    assertThat(response.windowSize()).isEqualTo(128);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HeaderDigest        | MD5,CRC32C,None     | CRC32C
          DataDigest          | None,CRC32C         | None
          DataDigest          | MD5                 | Reject
          MaxConnections      | 8                   | 1
          ErrorRecoveryLevel  | 2                   | 0
          ErrorRecoveryLevel  | 3                   | Reject
          DefaultTime2Retain  | 20                  | 0
          MaxOutstandingR2T   | 16                  | 4
          MaxBurstLength      | 0x2000              | 8192
          MaxBurstLength      | 511                 | Reject
          MaxBurstLength      | 99999999999999      | Reject
          FirstBurstLength    | 16777215            | 262144
          ImmediateData       | No                  | No
          InitialR2T          | maybe               | Reject
          DataPDUInOrder      | No                  | Yes
          OFMarker            | Yes                 | No
          OFMarkInt           | 1~65535             | Reject
          TaskReporting       | FastAbort,RFC3720   | RFC3720
          iSCSIProtocolLevel  | 2                   | 1
          X-com.example.thing | 1                   | NotUnderstood
          """)
  void negotiates(String key, String offer, String answer) throws IOException {
    assertThat(connect().logIn(key + "=" + offer).keys()).containsEntry(key, answer);
  }

  @Test
  void theFirstBurstStaysWithinTheLargest() throws IOException {
    assertThat(connect().logIn("FirstBurstLength=65536", "MaxBurstLength=4096").keys())
        .containsEntry("FirstBurstLength", "4096");
  }

  @Test
  void anOpenTargetChoosesNoAuthentication() throws IOException {
    Initiator host = connect();
    String[] names = {"InitiatorName=IQN.Test:Host", "TargetName=IQN.2026-01.io.sealgate:OPEN"};
    // The two bits that are reserved in an ISID.
    host.isid = 0xffff_0000_00abL;

    Frame first =
        host.loginStep(SECURITY_TO_OPERATIONAL, names[0], names[1], "AuthMethod=CHAP,None");
    Frame last = host.loginStep(OPERATIONAL_TO_FULL, names);

    assertThat(first.pairs()).containsExactly("TargetPortalGroupTag=1", "AuthMethod=None");
    assertThat(first.flags()).isEqualTo(SECURITY_TO_OPERATIONAL);
    assertThat(last.header.getLong(8) >>> 16).isEqualTo(host.isid);
    assertThat(targets.initiatorPorts).containsExactly("iqn.test:host,i,0xffff000000ab");
  }

  @Test
  void textMayBeCutAnywhere() throws IOException {
    Initiator host = connect();
    byte[] text = host.loginTo(FakeTargets.OPEN, "MaxConnections=2").data;

    host.send(host.loginRequest(OPERATIONAL | Frame.CONTINUE).withData(Arrays.copyOf(text, 21)));
    Frame between = host.receive(Frame.LOGIN_RESPONSE);
    host.send(
        host.loginRequest(OPERATIONAL_TO_FULL).withData(Arrays.copyOfRange(text, 21, text.length)));

    assertThat(between.data).isEmpty();
    assertThat(between.flags()).isEqualTo(OPERATIONAL);
    assertThat(host.receive(Frame.LOGIN_RESPONSE).keys()).containsEntry("MaxConnections", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0x0203 | InitiatorName=a;TargetName=iqn.2026-01.io.sealgate:absent
          0x0201 | InitiatorName=a;TargetName=iqn.2026-01.io.sealgate:locked
          0x0207 | InitiatorName=a
          0x0207 | TargetName=iqn.2026-01.io.sealgate:open
          0x0209 | InitiatorName=a;SessionType=Boot
          0x0200 | InitiatorName=a,i,0x1;SessionType=Discovery
          0x0200 | InitiatorName=a\tb;SessionType=Discovery
          0x0200 | InitiatorName=a;InitiatorName=b;SessionType=Discovery
          0x0200 | InitiatorName=a;SessionType=Discovery;no pair
          0x0200 | InitiatorName=a;SessionType=Discovery;MaxRecvDataSegmentLength=0
          """)
  void refusesBadKeys(int status, String pairs) throws IOException {
    Initiator host = connect();
    assertRefused(host, host.loginRequest(OPERATIONAL_TO_FULL, pairs.split(";", -1)), status);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0x8f, 0x0200",
    "1, 0x86, 0x0200",
    "1, 0x85, 0x0200",
    "1, 0xc7, 0x0200",
    "3, 1, 0x0205",
    "15, 9, 0x020a"
  })
  void refusesBadHeaders(int at, int value, int status) throws IOException {
    Initiator host = connect();
    assertRefused(host, host.loginTo(FakeTargets.OPEN).withByte(at, value), status);
  }

  @Test
  void theTargetCannotChangeHalfWay() throws IOException {
    Initiator host = connect();
    host.loginStep(
        SECURITY_TO_OPERATIONAL,
        "InitiatorName=" + Initiator.NAME,
        "TargetName=" + FakeTargets.OPEN);
    assertRefused(host, host.loginTo(FakeTargets.LOCKED), 0x0200);
  }

  @Test
  void aSessionTakesNoSecondConnection() throws IOException {
    Initiator first = connect();
    Initiator second = connect();
    second.tsih = first.logIn().header.getChar(14);
    second.isid = first.isid;

    assertRefused(second, second.loginTo(FakeTargets.OPEN).withByte(21, 1), 0x0206);
    first.assertQuiet();
  }

  @Test
  void anOutageAsksForAnotherTry() throws IOException {
    targets.lookupsFail = true;
    assertRefused(0x0301);
    targets.lookupsFail = false;
    targets.admissionsFail = true;
    assertRefused(0x0301);
  }

  @Test
  void aTargetMayBeRemovedDuringTheLogin() throws IOException {
    targets.removed = true;
    assertRefused(0x0204);
  }

  @Test
  void commandsMustWaitForTheLogin() throws IOException {
    Initiator early = connect();
    early.send(early.testUnitReady());
    early.assertClosed();

    Initiator halfWay = connect();
    halfWay.loginStep(OPERATIONAL, "InitiatorName=a", "TargetName=" + FakeTargets.OPEN);
    assertRefused(halfWay, halfWay.testUnitReady(), 0x020b);
  }

  @Test
  void textIsLimited() throws IOException {
    Initiator host = connect();
    Frame part =
        host.loginRequest(OPERATIONAL | Frame.CONTINUE).withData("x".repeat(8192).getBytes(UTF_8));
    for (int i = 0; i < 8; i++) {
      host.send(part);
      assertThat(host.receive().loginStatus()).isZero();
    }
    assertRefused(host, part, 0x0200);

    Initiator wordy = connect();
    String[] keys = IntStream.range(0, 300).mapToObj(i -> "X" + i + "=").toArray(String[]::new);
    assertRefused(wordy, wordy.loginTo(FakeTargets.OPEN, keys), 0x0200);

    Initiator large = connect();
    large.send(part.withData(new byte[8196]));
    large.assertClosed();
  }

  @Test
  void aLoginMustEndInTime() throws IOException {
    limits = new Limits(8, 8, 8 * MIB, MIB, 256 * KIB, Duration.ofMillis(200), limits.timeout());
    connect().assertClosed();
  }

  @Test
  void idleConnectionsMakeWayForALogin() throws IOException {
    limits = new Limits(2, 8, 8 * MIB, MIB, 256 * KIB, limits.loginTimeout(), limits.timeout());
    Initiator established = loggedIn();
    Initiator oldest = connect();
    oldest.loginStep(OPERATIONAL, "InitiatorName=a", "SessionType=Discovery");
    connect().loginStep(OPERATIONAL_TO_FULL, "InitiatorName=b", "SessionType=Discovery");

    loggedIn().assertQuiet();

    oldest.assertClosed();
    established.assertQuiet();
  }

  @Test
  void aFullGatewayStillLetsAHostLogInAgain() throws IOException {
    limits = new Limits(8, 1, 8 * MIB, MIB, 256 * KIB, limits.loginTimeout(), limits.timeout());
    Initiator first = loggedIn();
    assertRefused(0x0302);

    Initiator again = connect();
    again.isid = first.isid;
    again.logIn();
  }

  @Test
  void aTakenPortIsNamed() throws IOException {
    var taken = new InetSocketAddress(InetAddress.getLoopbackAddress(), server().port());
    assertThatThrownBy(() -> IscsiServer.start(taken, targets, 8 * MIB, MIB))
        .isInstanceOf(IOException.class)
        .hasMessageStartingWith("cannot listen on port " + taken.getPort());
  }

  private void assertRefused(int status) throws IOException {
    Initiator host = connect();
    assertRefused(host, host.loginTo(FakeTargets.OPEN), status);
  }

  private static void assertRefused(Initiator host, Frame request, int status) throws IOException {
    host.send(request);
    assertThat(host.receive(Frame.LOGIN_RESPONSE).loginStatus()).isEqualTo(status);
    host.assertClosed();
  }

  @Test
  void aTargetThatIsServedElsewhereRedirectsAndAdmitsNobody() throws IOException {
    targets.elsewhere = "other.test:3261";
    Initiator host = connect();

    host.send(host.loginTo(FakeTargets.LOCKED));
    Frame response = host.receive(Frame.LOGIN_RESPONSE);

    assertThat(response.loginStatus()).as("moved temporarily").isEqualTo(0x0101);
    assertThat(response.pairs()).containsExactly("TargetAddress=other.test:3261,1");
    assertThat(targets.events).isEmpty();
  }
}
