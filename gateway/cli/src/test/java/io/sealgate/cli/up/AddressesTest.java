package io.sealgate.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
  private final DataFolder folder = new DataFolder(Path.of("/data"));

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, , http://127.0.0.1:1",
    "0.0.0.0, , http://127.0.0.1:1",
    "::1, , http://[0:0:0:0:0:0:0:1]:1",
    "127.0.0.1, localhost 127.0.0.1, https://127.0.0.1:1",
    "127.0.0.1, s3.example localhost, https://localhost:1",
    "0.0.0.0, *.s3.example s3.example, https://s3.example:1"
  })
  void s3IsNamedAsItsCertificateAllows(String bound, String hosts, String url)
      throws UnknownHostException {
    Optional<PublicCertificate> tls = Optional.ofNullable(hosts).map(AddressesTest::certificate);
    assertThat(Addresses.s3(InetAddress.getAllByName(bound)[0], 1, tls).url()).isEqualTo(url);
  }

  @Test
  void theAdminApiUsesTheGivenCertificateOnlyIfItNamesLoopback() {
    Optional<PublicCertificate> local = Optional.of(certificate("localhost"));
    assertThat(Addresses.admin(folder, 1, local))
        .isEqualTo(new Addresses.Address("localhost", 1, local));
    assertThat(Addresses.admin(folder, 1, Optional.of(certificate("s3.example"))))
        .isEqualTo(
            new Addresses.Address("127.0.0.1", 1, Optional.of(PublicCertificate.internal(folder))));
  }

  private static PublicCertificate certificate(String hosts) {
    Path file = Path.of("/tls.pem");
    return new PublicCertificate(file, file, file, List.of(hosts.split(" ", -1)));
  }
}
