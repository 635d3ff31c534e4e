package dev.devicedrive.insight.history;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.StoredDevice;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Which sessions to list. Empty text matches all; case is ignored. */
public record SessionQuery(String state, String platform, String keyword, int offset, int limit) {
  private static final String BLOCKED = "BLOCKED";
  private static final List<String> KOBITONS =
      List.of(
          CloudSession.RUNNING, "COMPLETE", "PASSED", "FAILED", "TIMEOUT", "ERROR", "TERMINATED");

  public SessionQuery {
    String asked = state.toUpperCase(Locale.ROOT);
    state =
        switch (asked) {
          case "OPEN", "RUNNING", "ACTIVE" -> CloudSession.RUNNING;
          case "COMPLETED" -> "COMPLETE";
          case "ALL" -> "";
          default -> asked;
        };
    if (!KOBITONS.contains(state) && !List.of("", BLOCKED, MergedSession.ENDED).contains(state)) {
      throw Failure.badInput(
          Json.quote(Texts.shorten(asked, 40)) + " is not a session's state.",
          "Use open, blocked or ended, or one of " + String.join(", ", KOBITONS) + ".");
    }
  }

  /** Whether the cloud can hold a match that the store does not. */
  boolean reachesCloud() {
    return !state.equals(BLOCKED) && !platform.equalsIgnoreCase("web");
  }

  CloudSessions.Filter forCloud() {
    return new CloudSessions.Filter(KOBITONS.contains(state) ? state : "", platform, keyword);
  }

  boolean matches(MergedSession session) {
    String word = keyword.toLowerCase(Locale.ROOT);
    return matchesState(session)
        && (platform.isEmpty() || session.platformName().equalsIgnoreCase(platform))
        && Stream.of(
                session.id(),
                session.number().map(String::valueOf).orElse(""),
                session.intent(),
                session.udid(),
                session.device(StoredDevice::deviceName, CloudSession::deviceName))
            .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(word));
  }

  boolean matchesState(MergedSession session) {
    return switch (state) {
      case "" -> true;
      case BLOCKED -> session.running() && session.outcome().filter("blocked"::equals).isPresent();
      case MergedSession.ENDED -> !session.running() && !session.state().equals("UNKNOWN");
      default -> session.state().equals(state);
    };
  }
}
