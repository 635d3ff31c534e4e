package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.cloud.Recording.Command;
import dev.devicedrive.sandbox.cloud.Recording.Step;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Repeats a recording in a new session. It has no thread: asked to catch up, it carries out the
 * steps that are due, while its phone's own clock shows the time of each.
 */
public final class RecordingPlayer {
  private static final int FIND_MILLIS = 5000;

  /** How a replay ended, as Kobiton names it, and why where it failed. */
  public record Ending(String failureType, @Nullable String error) {}

  private final Deque<Step> left;
  private final OwnClock clock;
  private @Nullable HubSession session;
  private @Nullable Ending ending;
  private int stepNumber;

  private static final class OwnClock implements Time {
    private volatile Instant now;

    OwnClock(Instant now) {
      this.now = now;
    }

    @Override
    public Instant now() {
      return now;
    }

    @Override
    public synchronized void sleep(Duration duration) {
      now = now.plus(duration);
    }
  }

  public RecordingPlayer(
      SimulatedHub hub, ObjectNode capabilities, String user, List<Step> steps, Instant now) {
    this.left = new ArrayDeque<>(steps);
    this.clock = new OwnClock(now);
    try {
      session = hub.create(new RequestedCapabilities(capabilities), user, clock);
      session.run("POST", List.of("timeouts"), Json.object().put("implicit", FIND_MILLIS));
    } catch (DriverError refusal) {
      ending = new Ending("INIT_SESSION_FAILED", refusal.reason);
    }
  }

  /** Empty if no session could be made. */
  public Optional<SimulatedSession> session() {
    return Optional.ofNullable(session).map(HubSession::record);
  }

  /** Carries out the steps that are due, and returns the ending if its time has come. */
  public Optional<Ending> catchUp(Instant now) {
    HubSession open = session;
    while (ending == null && open != null) {
      if (!open.record().isOpen()) {
        ending = new Ending("TERMINATED_BY_USER", null);
      } else if (left.isEmpty()) {
        ending = lastLook(open);
      } else if (clock.now().plus(left.getFirst().pause()).isAfter(now)) {
        break;
      } else {
        play(open, left.removeFirst());
      }
    }
    return Optional.ofNullable(ending).filter(due -> !clock.now().isAfter(now));
  }

  private void play(HubSession open, Step step) {
    clock.sleep(step.pause());
    stepNumber += step.isSetting() ? 0 : 1;
    try {
      run(open, step.command());
    } catch (DriverError error) {
      String type =
          open.hasCrashed()
              ? "APP_CRASHED"
              : error.code == Code.NO_SUCH_ELEMENT
                  ? "TARGET_ELEMENT_NOT_FOUND"
                  : "BLOCKER_ENCOUNTERED";
      ending = new Ending(type, "Step %d: %s".formatted(stepNumber, error.reason));
    }
  }

  private Ending lastLook(HubSession open) {
    return open.hasCrashed()
        ? new Ending("APP_CRASHED", "The app crashed by step " + stepNumber)
        : new Ending("NONE", null);
  }

  /** Finds the command's elements anew, and sends it with their present ids. */
  private static @Nullable Object run(HubSession open, Command command) {
    String path = command.path();
    String body = command.body();
    for (Map.Entry<String, Command> element : command.elements().entrySet()) {
      String id = find(open, element.getValue());
      path = path.replace(element.getKey(), id);
      body = body.replace(element.getKey(), id);
    }
    return open.run(command.method(), List.of(path.split("/", -1)), Json.MAPPER.readTree(body));
  }

  private static String find(HubSession open, Command find) {
    Object found = run(open, find);
    List<String> ids = found == null ? List.of() : Json.tree(found).findValuesAsString("ELEMENT");
    if (find.index() >= ids.size()) {
      throw Code.NO_SUCH_ELEMENT.because("No element matches " + find.body());
    }
    return ids.get(find.index());
  }
}
