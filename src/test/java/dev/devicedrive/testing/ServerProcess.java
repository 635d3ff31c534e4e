package dev.devicedrive.testing;

import java.nio.file.Path;
import java.time.Duration;

/**
 * The server in a process of its own, on the real clock.
 *
 * <pre>{@code
 * try (ServerProcess server = ServerProcess.in(tempDir).env("MAX_ITERS", "5").start()) {
 *   server.call("startSession", "{'udid':'sandbox-android'}").ok();
 * }
 * }</pre>
 */
public final class ServerProcess extends ServerClient {
  ServerProcess(Child child, Path workspace) {
    super(child, workspace);
  }

  /** Prepares a server or a command whose home and workspace lie in this folder. */
  public static Launch in(Path scratch) {
    return new Launch(scratch);
  }

  @Override
  public ServerProcess initialize(String clientName) {
    super.initialize(clientName);
    return this;
  }

  public String stderr() {
    return child.stderr();
  }

  public void awaitStderr(String text) {
    child.awaitStderr(text);
  }

  public ProcessHandle handle() {
    return child.handle();
  }

  public ServerProcess closeStdin() {
    child.closeStdin();
    return this;
  }

  public ServerProcess sigint() {
    child.signal("INT");
    return this;
  }

  public ServerProcess sigterm() {
    child.signal("TERM");
    return this;
  }

  public ServerProcess sigkill() {
    child.signal("KILL");
    return this;
  }

  public int awaitExit() {
    return child.awaitExit();
  }

  /** Stops it as a host does, with ever less patience, and checks the rest of its output. */
  @Override
  public void close() {
    try (child) {
      child.closeStdin();
      if (!child.exitsWithin(Duration.ofSeconds(20))) {
        child.signal("TERM");
        child.exitsWithin(Duration.ofSeconds(10));
      }
    }
    messages();
  }
}
