package dev.devicedrive.insight.report;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.StoredDevice;
import dev.devicedrive.core.store.StoredLogs;
import dev.devicedrive.insight.report.ReportPage.Fact;
import dev.devicedrive.insight.report.StepCard.Note;
import dev.devicedrive.session.record.Iteration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the page of one session says. Whatever is missing or damaged is named on it. */
final class SessionPage {
  private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://[^\\s@]+");
  private static final int LONGEST_TEXT = 1000;

  private final SessionFolder folder;
  private final List<Iteration> iterations;
  private final List<Note> notes = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private final List<Fact> links = new ArrayList<>();

  private record Badge(Severity severity, String words) {}

  private SessionPage(SessionFolder folder) {
    this.folder = folder;
    this.iterations = Iteration.allIn(folder);
  }

  static ReportPage of(SessionFolder folder, ScreenshotSet screenshots) {
    return new SessionPage(folder).page(screenshots);
  }

  private ReportPage page(ScreenshotSet screenshots) {
    SessionRecord record = record();
    Badge badge = record == null ? new Badge(Severity.WARN, "Unknown") : badge(record);
    if (record != null) {
      describe(record);
    }
    describeIterations();
    String intent = record == null ? "" : record.intent();
    String reason = record == null || record.reason() == null ? "" : record.reason();
    return new ReportPage(
        "Session report",
        record == null ? String.valueOf(folder.path().getFileName()) : record.sessionId(),
        intent.isBlank() ? "Device session" : Texts.shorten(intent, LONGEST_TEXT),
        badge.severity(),
        badge.words(),
        Texts.shorten(reason, LONGEST_TEXT),
        record != null && record.simulated(),
        facts,
        notes,
        CardBuilder.of(
            iterations,
            screenshots,
            "step-",
            Map.of(),
            iterations.stream().anyMatch(each -> each.testStep().isPresent())),
        null,
        List.of(),
        links);
  }

  private @Nullable SessionRecord record() {
    try {
      return folder.record();
    } catch (Failure unreadable) {
      warn("Damaged", "session.json cannot be read, so the device and the outcome are unknown.");
      return null;
    }
  }

  private static Badge badge(SessionRecord record) {
    SessionRecord.End end = record.end();
    if (end == null) {
      boolean blocked = record.state() == SessionRecord.State.BLOCKED;
      return new Badge(Severity.WARN, blocked ? "Blocked, still open" : "Not finished");
    }
    return switch (end.outcome()) {
      case DONE -> new Badge(Severity.GOOD, "Done");
      case BLOCKED -> new Badge(Severity.WARN, "Blocked");
      case FAILED -> new Badge(Severity.BAD, "Failed");
      case MAX_ITERS -> new Badge(Severity.BAD, "Out of iterations");
      case CANCELLED -> new Badge(Severity.WARN, "Cancelled");
      case SERVER_STOPPED -> new Badge(Severity.WARN, "Stopped");
      case IDLE -> new Badge(Severity.WARN, "Left idle");
      case TERMINATED -> new Badge(Severity.WARN, "Terminated");
      case GONE -> new Badge(Severity.BAD, "Lost");
    };
  }

  private void describe(SessionRecord record) {
    StoredDevice device = record.device();
    String name = device.deviceName();
    fact("Device", name.isEmpty() ? record.udid() : name);
    fact("Platform", device.platformName() + " " + device.platformVersion());
    fact("Provider", record.provider());
    fact("App", withoutQuery(record.start().path("app").asString("")));
    fact("Locale", record.start().path("locale").asString(""));
    fact("Started", Durations.moment(record.startedAt()));
    SessionRecord.End end = record.end();
    if (end != null) {
      describe(record, end);
    } else if (record.state() == SessionRecord.State.OPEN) {
      warn("No end was recorded", "The session is still open, or its server was killed.");
    }
  }

  private void describe(SessionRecord record, SessionRecord.End end) {
    fact("Duration", Durations.between(record.startedAt(), end.at()));
    if (!end.deleted()) {
      warn("Left to time out", "The request to end the session failed; session.log says why.");
    }
    String explorer = end.explorerUrl();
    if (explorer != null && !record.simulated() && WEB_ADDRESS.matcher(explorer).matches()) {
      links.add(new Fact("Open in Kobiton", explorer));
    }
  }

  private void describeIterations() {
    long inSteps = iterations.stream().mapToLong(each -> each.millis().orElse(0L)).sum();
    fact("Time in steps", inSteps == 0 ? "" : Durations.of(inSteps));
    int last = iterations.isEmpty() ? 0 : iterations.get(iterations.size() - 1).number();
    if (iterations.isEmpty()) {
      warn("No steps", "Nothing was recorded of this session's screens.");
    } else if (iterations.size() < last) {
      warn("Missing", "The files of some steps are gone: " + (last - iterations.size()) + ".");
    }
    List<String> damaged =
        iterations.stream()
            .flatMap(each -> each.damage().stream())
            .map(damage -> damage.file().getFileName().toString())
            .toList();
    if (!damaged.isEmpty()) {
      warn("Damaged", "These files cannot be read: " + String.join(", ", damaged) + ".");
    }
    List<Path> videos = folder.videos();
    for (int part = 1; part <= videos.size(); part++) {
      links.add(
          new Fact(
              videos.size() == 1 ? "Video" : "Video " + part,
              ScreenshotSet.href(folder.report(), videos.get(part - 1))));
    }
    long problems = iterations.stream().mapToLong(each -> each.problems().size()).sum();
    fact("Problems in the app", problems == 0 ? "" : Long.toString(problems));
    Path appLog = new StoredLogs(folder).file(LogKind.APP);
    if (appLog.toFile().length() > 0) {
      links.add(new Fact("App log", ScreenshotSet.href(folder.report(), appLog)));
    }
    if (Files.exists(folder.log())) {
      links.add(new Fact("Timeline", ScreenshotSet.href(folder.report(), folder.log())));
    }
  }

  /** An app's URL is often signed, and a report is passed around. */
  static String withoutQuery(String app) {
    return app.replaceFirst("(?s)\\?.*", "").replaceFirst("://[^/]*@", "://");
  }

  private void fact(String name, String value) {
    if (!value.isBlank()) {
      facts.add(new Fact(name, Texts.shorten(value.strip(), LONGEST_TEXT)));
    }
  }

  private void warn(String title, String text) {
    notes.add(new Note(Severity.WARN, title, Texts.shorten(text, LONGEST_TEXT)));
  }
}
