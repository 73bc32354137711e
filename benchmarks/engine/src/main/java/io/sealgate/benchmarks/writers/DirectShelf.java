package io.sealgate.benchmarks.writers;

import io.sealgate.direct.DirectClient;
import io.sealgate.direct.FileReader;
import io.sealgate.direct.FileWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Files in a volume, through the direct client. */
final class DirectShelf implements Shelf {
  private final FileReader reader;
  private final FileWriter writer;

  DirectShelf(DirectClient client, String volume) throws IOException {
    reader = client.reader(volume);
    writer = client.writer(volume);
  }

  @Override
  public void put(int number, byte[] content) throws IOException {
    writer.put(Integer.toString(number), new ByteArrayInputStream(content));
  }

  @Override
  public void get(int number, int lengthBytes, OutputStream sink) throws IOException {
    reader.get(Integer.toString(number), sink);
  }

  @Override
  public void delete(int number, int lengthBytes) throws IOException {
    writer.delete(Integer.toString(number));
  }

  @Override
  public void close() {
    writer.close();
  }
}
