package dev.devicedrive.server.mcp;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The MCP server: one JSON-RPC message a line, for one client. */
public final class StdioServer {
  private final ServerParts parts;
  private final RequestRunner runner;

  public StdioServer(ServerParts parts) {
    this.parts = parts;
    this.runner = new RequestRunner(new ExceptionMapper(parts.redactor()));
  }

  /**
   * Returns the real standard output, and points {@code System.out} at stderr so that no library
   * can write into the protocol. Call it before anything else is loaded.
   */
  public static OutputStream claimStdout() {
    System.setOut(System.err);
    return new FileOutputStream(FileDescriptor.out);
  }

  /**
   * Serves until the input ends, and returns once every call received is over. If the output breaks
   * first, nobody wants the answers, and it acts as on {@link #stop}.
   *
   * @param answered runs after the last answer, when a cancelled call may still be cleaning up
   */
  public void serve(InputStream in, OutputStream out, Runnable answered) {
    LineWriter lineWriter = new LineWriter(out);
    var unused = lineWriter.broken().thenCompose(broken -> stop());
    Connection connection = new Connection(parts, runner, lineWriter);
    LineReader lineReader = new LineReader(in);
    for (Optional<IncomingMessage> line = lineReader.next();
        line.isPresent();
        line = lineReader.next()) {
      connection.accept(line.get());
    }
    runner.awaitAll(answered);
    connection.close();
  }

  /**
   * Refuses new calls, drops the queued ones and interrupts those running. It waits for nothing, so
   * a shutdown hook can go straight on to end the sessions.
   *
   * @return completes when the interrupted calls are over
   */
  public CompletableFuture<Void> stop() {
    return runner.stop();
  }
}
