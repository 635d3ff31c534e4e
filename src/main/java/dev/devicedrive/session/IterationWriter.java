package dev.devicedrive.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Screen;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Numbers a session's iterations and writes what each leaves. */
final class IterationWriter {
  private final SessionFolder folder;
  private final Time time;
  private final Redactor redactor;
  private volatile int last;

  /** An iteration that has begun. */
  record Entry(int number, Instant began, ObjectNode request) {}

  IterationWriter(SessionFolder folder, Time time, Redactor redactor) {
    this.folder = folder;
    this.time = time;
    this.redactor = redactor;
    this.last = folder.lastIteration();
  }

  int last() {
    return last;
  }

  /** The first ref number that no earlier server has shown. */
  int firstFreeRef() {
    int unreadable = 0;
    for (int iteration = last; iteration > 0; iteration--) {
      int number = iteration;
      try {
        Optional<Long> next =
            folder
                .read(number, IterationFile.RESPONSE)
                .or(() -> folder.read(number, IterationFile.ERROR))
                .flatMap(outcome -> Json.number(outcome.path("nextRef")));
        if (next.isPresent()) {
          return next.get().intValue() + unreadable;
        }
      } catch (Failure damaged) {
        unreadable += 100_000;
      }
    }
    return 1 + unreadable;
  }

  /** Stores the request before anything is sent, so that a crash leaves a trace of it. */
  synchronized Entry begin(String tool, ObjectNode arguments) {
    Instant now = time.now();
    ObjectNode request =
        Json.object().put("tool", tool).put("at", now.toString()).setAll(arguments);
    folder.write(last + 1, IterationFile.REQUEST, request);
    last = last + 1;
    return new Entry(last, now, request);
  }

  /** Stores the request again, with a step whose text has proved to be no secret. */
  void disclose(Entry entry, ObjectNode step) {
    folder.write(entry.number(), IterationFile.REQUEST, entry.request().set("step", step));
  }

  void finish(Entry entry, ObjectNode notes, Optional<Failure> failure, String summary) {
    long millis = Duration.between(entry.began(), time.now()).toMillis();
    ObjectNode outcome =
        failure.map(Failure::toJson).orElseGet(Json::object).put("ms", millis).setAll(notes);
    folder.write(
        entry.number(),
        failure.isPresent() ? IterationFile.ERROR : IterationFile.RESPONSE,
        outcome);
    String result = failure.map(cause -> cause.code() + ": " + cause.getMessage()).orElse("ok");
    note(
        entry.number(),
        "%s -> %s (%d ms)".formatted(shortened(summary), shortened(result), millis));
  }

  void control(Entry entry, String control, String reason) {
    folder.write(
        entry.number(),
        IterationFile.CONTROL,
        Json.object().put("control", control).put("reason", reason));
    note(entry.number(), "control " + control + ": " + reason);
  }

  /** Returns the size of the source in bytes. */
  int source(int iteration, Screen screen) {
    byte[] source = screen.source().stored(redactor::apply).getBytes(UTF_8);
    folder.write(iteration, IterationFile.SOURCE, source);
    screen
        .source()
        .storedInFull(redactor::apply)
        .ifPresent(
            full -> folder.write(iteration, IterationFile.FULL_SOURCE, full.getBytes(UTF_8)));
    return source.length;
  }

  void screenshot(int iteration, byte[] png) {
    folder.write(iteration, IterationFile.SCREENSHOT, png);
  }

  void note(int iteration, String text) {
    note("iter-%03d %s".formatted(iteration, text));
  }

  /** A timeline that cannot be written must stop nothing; the files beside it report the fault. */
  void note(String text) {
    try {
      folder.note(time.now(), text);
    } catch (Failure failure) {
      System.getLogger("device-drive").log(System.Logger.Level.WARNING, failure.getMessage());
    }
  }

  private String shortened(String text) {
    return Texts.shorten(redactor.apply(text), 400);
  }
}
