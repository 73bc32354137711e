package io.sealgate.buckets.policy;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;

/** IP addresses in CIDR notation. No name is ever resolved. */
record AddressRange(BigInteger network, int hostBits, int addressBits) {
  static AddressRange parse(String text) {
    int slash = text.indexOf('/');
    byte[] address = bytesOf(slash < 0 ? text : text.substring(0, slash));
    int bits = address.length * Byte.SIZE;
    int prefix =
        slash < 0 ? bits : requireNonNullElse(Ints.tryParse(text.substring(slash + 1)), -1);
    if (bits == 0 || prefix < 0 || prefix > bits) {
      throw new PolicyException(text + " is not an IP address or a range of them.");
    }
    return new AddressRange(
        new BigInteger(1, address).shiftRight(bits - prefix), bits - prefix, bits);
  }

  boolean contains(String text) {
    byte[] address = bytesOf(text);
    return address.length * Byte.SIZE == addressBits
        && new BigInteger(1, address).shiftRight(hostBits).equals(network);
  }

  /** S3 takes a range wider than /8, or than /32 of IPv6, for the public. */
  boolean isNarrow() {
    return addressBits - hostBits >= addressBits / 4;
  }

  private static byte[] bytesOf(String text) {
    return !text.contains("%") && InetAddresses.isInetAddress(text)
        ? InetAddresses.forString(text).getAddress()
        : new byte[0];
  }
}
