package io.sealgate.backends;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server that answers as a test tells it to, however wrongly. */
final class ScriptedServer implements AutoCloseable {
  /** Answers one request. The connection stays open unless the script closes a stream. */
  interface Script {
    void answer(Request request) throws IOException, InterruptedException;
  }

  record Request(int number, String head, InputStream in, OutputStream out) {
    long numberAfter(String label) {
      Matcher found = Pattern.compile("(?i)" + label + "(\\d+)").matcher(head);
      return found.find() ? Long.parseLong(found.group(1)) : 0;
    }

    void send(String text) throws IOException {
      out.write(text.getBytes(ISO_8859_1));
    }

    void reply(int status, long lengthBytes, String... headers) throws IOException {
      send("HTTP/1.1 " + status + " X\r\nContent-Length: " + lengthBytes + "\r\n");
      for (String header : headers) {
        send(header + "\r\n");
      }
      send("\r\n");
    }
  }

  final List<String> heads = new CopyOnWriteArrayList<>();
  final List<Socket> connections = new CopyOnWriteArrayList<>();

  private final ServerSocket listener = new ServerSocket();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Script script;

  ScriptedServer(Script script) throws IOException {
    this.script = script;
    listener.setReceiveBufferSize(64 << 10);
    listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    threads.execute(this::accept);
  }

  String url() {
    return "s3://bucket?endpoint=http://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket connection : connections) {
      connection.close();
    }
    threads.shutdownNow();
  }

  private void accept() {
    try {
      while (true) {
        Socket connection = listener.accept();
        connections.add(connection);
        threads.execute(() -> serve(connection));
      }
    } catch (IOException e) {
      // Closed.
    }
  }

  private void serve(Socket connection) {
    try (connection) {
      InputStream in = connection.getInputStream();
      while (true) {
        String head = readHead(in);
        heads.add(head);
        script.answer(new Request(heads.size(), head, in, connection.getOutputStream()));
      }
    } catch (IOException | InterruptedException e) {
      // One side hung up.
    }
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }
}
