package io.sealgate.iscsi;

import static io.sealgate.iscsi.FakeTargets.CHAP;
import static io.sealgate.iscsi.Initiator.OPERATIONAL_TO_FULL;
import static io.sealgate.iscsi.Initiator.SECURITY;
import static io.sealgate.iscsi.Initiator.SECURITY_TO_OPERATIONAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChapTest extends ServerFixture {
  private static final String LOCKED = "TargetName=" + FakeTargets.LOCKED;
  private static final String DISCOVERY = "SessionType=Discovery";

  private Initiator host;
  private Map<String, String> challenge;

  @Test
  void staysInTheSecurityStageUntilTheProof() throws Exception {
    Frame first = offerChap(LOCKED);
    Frame second = host.loginStep(SECURITY_TO_OPERATIONAL, "CHAP_A=7,6,5");
    challenge = second.keys();
    Frame third = prove(CHAP.user(), CHAP.secret());

    assertThat(first.pairs()).containsExactly("TargetPortalGroupTag=1", "AuthMethod=CHAP");
    assertThat(first.flags()).isEqualTo(SECURITY);
    assertThat(second.flags()).isEqualTo(SECURITY);
    assertThat(challenge).containsEntry("CHAP_A", "5");
    assertThat(third.flags()).isEqualTo(SECURITY_TO_OPERATIONAL);
    assertThat(third.data).isEmpty();
    assertThat(targets.events).isEmpty();
    assertThat(host.loginStep(OPERATIONAL_TO_FULL).loginStatus()).isZero();
    host.takeUnitAttention();
    assertThat(host.readBack(0, 512)).hasSize(512);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0x0102ff", "0X102FF", "0bAQL/"})
  void provesItselfWhenAsked(String sameChallenge) throws Exception {
    getChallenge(LOCKED);
    Frame response = prove(CHAP.user(), CHAP.secret(), "CHAP_I=200", "CHAP_C=" + sameChallenge);

    assertThat(response.pairs())
        .containsExactly(
            "CHAP_N=" + CHAP.targetUser(),
            "CHAP_R=" + hex(md5(200, CHAP.targetSecret(), new byte[] {1, 2, -1})));
  }

  @Test
  void takesAProofInBase64() throws Exception {
    getChallenge(LOCKED);
    String proof = "CHAP_R=0b" + Base64.getEncoder().encodeToString(proofOf(CHAP.secret()));
    assertThat(host.loginStep(SECURITY_TO_OPERATIONAL, "CHAP_N=alice", proof).flags())
        .isEqualTo(SECURITY_TO_OPERATIONAL);
  }

  @ParameterizedTest
  @ValueSource(strings = {LOCKED, DISCOVERY})
  void refusesWrongCredentialsAndProvesNothing(String what) throws Exception {
    getChallenge(what);
    assertFailed(prove(CHAP.user(), CHAP.targetSecret(), "CHAP_I=1", "CHAP_C=0x0102"));
    getChallenge(what);
    assertFailed(prove("bob", CHAP.secret()));
  }

  @Test
  void anotherVolumesUserDoesNotGetIn() throws Exception {
    addBob("bob's-own-secret", "his-disk's-secret");
    getChallenge(LOCKED);
    assertFailed(prove("bob", "bob's-own-secret"));
  }

  @Test
  void aProofServesOnce() throws Exception {
    getChallenge(LOCKED);
    String recorded = "CHAP_R=" + hex(proofOf(CHAP.secret()));
    getChallenge(LOCKED);
    assertFailed(host.loginStep(SECURITY_TO_OPERATIONAL, "CHAP_N=alice", recorded));
  }

  @Test
  void refusesItsOwnChallengeInAnyEncoding() throws Exception {
    getChallenge(LOCKED);
    String reflected = "CHAP_C=0b" + Base64.getEncoder().encodeToString(challengeBytes());
    assertFailed(prove(CHAP.user(), CHAP.secret(), "CHAP_I=1", reflected));
  }

  @Test
  void refusesOneSecretForBothDirections() throws Exception {
    addBob("one-for-both-ways", "one-for-both-ways");
    getChallenge("TargetName=bobs");
    assertFailed(prove("bob", "one-for-both-ways", "CHAP_I=1", "CHAP_C=0x0102"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CHAP_I=1",
        "CHAP_C=0x01",
        "CHAP_I=256;CHAP_C=0x01",
        "CHAP_I=1;CHAP_C=0x",
        "CHAP_I=1;CHAP_C=0b!"
      })
  void refusesAMalformedChallenge(String pairs) throws Exception {
    getChallenge(LOCKED);
    assertFailed(prove(CHAP.user(), CHAP.secret(), pairs.split(";", -1)));
  }

  @Test
  void noStepCanBeSkipped() throws Exception {
    host = connect();
    assertFailed(
        host.loginStep(SECURITY_TO_OPERATIONAL, "InitiatorName=a", LOCKED, "AuthMethod=None"));
    host = connect();
    assertFailed(host.loginStep(SECURITY_TO_OPERATIONAL, "InitiatorName=a", LOCKED));
    offerChap(LOCKED);
    assertFailed(host.loginStep(SECURITY_TO_OPERATIONAL, "CHAP_N=alice", "CHAP_R=0x00"));
    offerChap(LOCKED);
    assertFailed(host.loginStep(SECURITY, "CHAP_A=7"));
    getChallenge(LOCKED);
    assertFailed(host.loginStep(SECURITY_TO_OPERATIONAL, "CHAP_N=alice"));

    getChallenge(LOCKED);
    assertThat(host.loginStep(0x83).flags()).isEqualTo(SECURITY);
    assertThat(host.loginStep(OPERATIONAL_TO_FULL).loginStatus()).isEqualTo(0x0200);
    assertThat(targets.events).isEmpty();
  }

  @Test
  void aUserDiscoversItsVolumeAlone() throws Exception {
    addBob("bob's-own-secret", "his-disk's-secret");
    getChallenge(DISCOVERY);
    prove(CHAP.user(), CHAP.secret());
    host.loginStep(OPERATIONAL_TO_FULL);

    host.send(host.text("SendTargets=All"));
    assertThat(host.receive(Frame.TEXT_RESPONSE).pairs()).hasSize(2).contains(LOCKED);
    host.send(host.text("SendTargets=bobs"));
    assertThat(host.receive(Frame.TEXT_RESPONSE).pairs()).isEmpty();
  }

  private void addBob(String secret, String targetSecret) {
    targets.add(
        "bobs", Optional.of(new Targets.Chap("bob", secret, "disk", targetSecret, 2, false)));
  }

  private Frame offerChap(String what) throws IOException {
    host = connect();
    return host.loginStep(SECURITY_TO_OPERATIONAL, "InitiatorName=a", what, "AuthMethod=CHAP,None");
  }

  private void getChallenge(String what) throws IOException {
    offerChap(what);
    challenge = host.loginStep(SECURITY, "CHAP_A=5").keys();
  }

  private Frame prove(String user, String secret, String... more) throws Exception {
    Stream<String> proof = Stream.of("CHAP_N=" + user, "CHAP_R=" + hex(proofOf(secret)));
    return host.loginStep(
        SECURITY_TO_OPERATIONAL, Stream.concat(proof, Stream.of(more)).toArray(String[]::new));
  }

  private void assertFailed(Frame response) throws IOException {
    assertThat(response.loginStatus()).isEqualTo(0x0201);
    assertThat(response.data).isEmpty();
    host.assertClosed();
  }

  private byte[] challengeBytes() {
    return HexFormat.of().parseHex(challenge.get("CHAP_C").substring(2));
  }

  private byte[] proofOf(String secret) throws NoSuchAlgorithmException {
    return md5(Integer.parseInt(challenge.get("CHAP_I")), secret, challengeBytes());
  }

  private static byte[] md5(int identifier, String secret, byte[] challenge)
      throws NoSuchAlgorithmException {
    MessageDigest md5 = MessageDigest.getInstance("MD5");
    md5.update((byte) identifier);
    md5.update(secret.getBytes(UTF_8));
    return md5.digest(challenge);
  }

  private static String hex(byte[] bytes) {
    return "0x" + HexFormat.of().formatHex(bytes);
  }

  @Test
  void anotherTargetsUserIsRefused() throws Exception {
    Targets.Chap other =
        new Targets.Chap("bob", "bob's-own-secret", "disk", "the-other-secret", 3, false);
    targets.add(FakeTargets.PREFIX + "other", Optional.of(other));
    getChallenge(LOCKED);

    assertFailed(prove(other.user(), other.secret()));
  }
}
