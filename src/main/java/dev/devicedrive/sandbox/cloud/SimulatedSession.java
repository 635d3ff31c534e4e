package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Platform;
import dev.devicedrive.sandbox.device.SimulatedLog;
import dev.devicedrive.sandbox.log.Event.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the cloud keeps about one session. */
public final class SimulatedSession {
  private static final int MOST_COMMANDS = 500;

  /** What a client asked the hub for. */
  public record StartRequest(
      String user, String name, JsonNode desired, int build, Duration idleLimit) {}

  /** A command, with the W3C code and message of its error where it failed. */
  public record Command(
      Instant at, String method, String path, String body, String error, String message) {}

  /** A tap in the live view, as fractions of the screen. */
  public record Touch(String type, double x, double y, long timestamp) {}

  record End(Ending how, Instant at) {}

  private final long id;
  private final String hubId = UUID.randomUUID().toString();
  private final SimulatedDevice device;
  private final StartRequest startRequest;
  private final Instant created;
  private final Deque<Command> commands = new ArrayDeque<>();
  private final Recording recording;
  private final Deque<Touch> touches = new ArrayDeque<>();
  private final SimulatedLog deviceLog;
  private String name;
  private @Nullable String verdict;
  private @Nullable End end;

  SimulatedSession(long id, SimulatedDevice device, StartRequest startRequest, Instant created) {
    this.id = id;
    this.device = device;
    this.startRequest = startRequest;
    this.created = created;
    this.recording = new Recording(created);
    this.name = startRequest.name();
    this.deviceLog = new SimulatedLog(device.platform() == Platform.IOS);
  }

  public SimulatedLog deviceLog() {
    return deviceLog;
  }

  public long id() {
    return id;
  }

  public String hubId() {
    return hubId;
  }

  public SimulatedDevice device() {
    return device;
  }

  public StartRequest startRequest() {
    return startRequest;
  }

  Instant created() {
    return created;
  }

  public synchronized boolean isOpen() {
    return end == null;
  }

  /** Notes a command; only the newest are kept. */
  public synchronized void add(Command command) {
    if (commands.size() == MOST_COMMANDS) {
      commands.removeFirst();
    }
    commands.addLast(command);
  }

  /** Notes what a person did; only the newest are kept. */
  public synchronized void add(Touch touch) {
    if (touches.size() == MOST_COMMANDS) {
      touches.removeFirst();
    }
    touches.addLast(touch);
  }

  synchronized List<Touch> touches() {
    return List.copyOf(touches);
  }

  public Recording recording() {
    return recording;
  }

  synchronized List<Command> commands() {
    return List.copyOf(commands);
  }

  synchronized boolean isIdle(Instant now) {
    Instant last = commands.isEmpty() ? created : commands.getLast().at();
    return now.isAfter(last.plus(startRequest.idleLimit()));
  }

  synchronized Optional<End> end() {
    return Optional.ofNullable(end);
  }

  synchronized void end(End end) {
    this.end = end;
  }

  public synchronized String name() {
    return name;
  }

  synchronized void rename(String name) {
    this.name = name;
  }

  synchronized void mark(String verdict) {
    this.verdict = verdict;
  }

  /** The true state, which replies may lag behind. */
  synchronized String state() {
    if (end == null) {
      return "START";
    }
    if (verdict != null) {
      return verdict;
    }
    return switch (end.how()) {
      case DELETED -> "COMPLETE";
      case TERMINATED -> "TERMINATED";
      case TIMED_OUT -> "TIMEOUT";
      case VANISHED -> "ERROR";
    };
  }
}
