package dev.devicedrive.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Limits;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads the client's lines, never holding more of one than the limit. */
final class LineReader {
  /** How much is kept of each end of an oversized line, to look for its id. */
  private static final int END_BYTES = 256;

  private final InputStream in;

  LineReader(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** The next line, even a last one that has no line end; empty once the input is over. */
  Optional<IncomingMessage> next() {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int b = read();
    if (b < 0) {
      return Optional.empty();
    }
    for (; b >= 0 && b != '\n'; b = read()) {
      line.write(b);
      if (line.size() == Limits.REQUEST_LINE_BYTES) {
        return Optional.of(afterLimit(line.toByteArray()));
      }
    }
    return Optional.of(IncomingMessage.parse(line.toByteArray()));
  }

  private IncomingMessage afterLimit(byte[] start) {
    byte[] ring = new byte[END_BYTES];
    System.arraycopy(start, start.length - END_BYTES, ring, 0, END_BYTES);
    long more = 0;
    for (int b = read(); b >= 0 && b != '\n'; b = read()) {
      if (b != '\r') {
        ring[(int) (more++ % END_BYTES)] = (byte) b;
      }
    }
    if (more == 0) {
      return IncomingMessage.parse(start);
    }
    int oldest = (int) (more % END_BYTES);
    return IncomingMessage.oversized(
        new String(start, 0, END_BYTES, UTF_8),
        new String(ring, oldest, END_BYTES - oldest, UTF_8) + new String(ring, 0, oldest, UTF_8));
  }

  /** A broken input is an ended one. */
  private int read() {
    try {
      return in.read();
    } catch (IOException e) {
      return -1;
    }
  }
}
