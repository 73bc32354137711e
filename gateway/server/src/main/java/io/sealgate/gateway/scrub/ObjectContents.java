package io.sealgate.gateway.scrub;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.CheckedAccess;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.gateway.metadata.RemoteKeyring;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;

/** An object's root. */
record ObjectContents(ObjectReader reader, CheckedAccess backend, Root root) implements Contents {
  @Override
  public BlockDevice.Allocation allocationAt(long offsetBytes) {
    return new BlockDevice.Allocation(true, root.lengthBytes() - offsetBytes);
  }

  @Override
  public Optional<Loss> read(long offsetBytes, byte[] into, int length) throws IOException {
    // The backend may have been away for the read and back for the check, hence the second try.
    return attempt(offsetBytes, into, length).isEmpty()
        ? Optional.empty()
        : attempt(offsetBytes, into, length);
  }

  private Optional<Loss> attempt(long offsetBytes, byte[] into, int length) throws IOException {
    ByteBuffer filled = ByteBuffer.wrap(into, 0, length);
    Loss loss;
    try {
      reader.read(root, offsetBytes, length, new Sink(filled));
      return Optional.empty();
    } catch (IntegrityException e) {
      loss = Loss.of(e, /* unreadable= */ false);
    } catch (UnreadableException | RemoteKeyring.KeyGoneException e) {
      loss = Loss.ofAll(String.valueOf(e.getMessage()), /* unreadable= */ true);
    } catch (RuntimeException e) {
      // A direct client can seal a malformed page properly.
      loss = Loss.ofAll("an index page is malformed", /* unreadable= */ true);
    }
    backend.checkMarker();
    return Optional.of(loss);
  }

  private static final class Sink extends OutputStream {
    private final ByteBuffer target;

    Sink(ByteBuffer target) {
      this.target = target;
    }

    @Override
    public void write(int value) {
      target.put((byte) value);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
      target.put(source, offset, length);
    }
  }
}
