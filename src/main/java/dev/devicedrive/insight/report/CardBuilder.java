package dev.devicedrive.insight.report;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.insight.report.StepCard.Note;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationOutcome;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.session.record.StoredFailure;
import dev.devicedrive.session.record.Verdict;
import dev.devicedrive.step.Trait;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays a session's iterations out as cards. A step that acts is shown on the screen that it acted
 * on, which is the previous iteration's screenshot; a step that only reads is shown on its own
 * screenshot.
 */
final class CardBuilder {
  private static final int LONGEST_NOTE = 600;

  private final ScreenshotSet screenshots;
  private final String prefix;
  private final Map<Integer, List<Note>> remarks;
  private final long slowest;
  private final boolean replay;

  /** The latest screenshot, unless the screen may have changed since, and that screen's hash. */
  private @Nullable MarkedScreenshot current;

  private String currentHash = "";

  private CardBuilder(
      ScreenshotSet screenshots,
      String prefix,
      Map<Integer, List<Note>> remarks,
      long slowest,
      boolean replay) {
    this.replay = replay;
    this.screenshots = screenshots;
    this.prefix = prefix;
    this.remarks = remarks;
    this.slowest = slowest;
  }

  /**
   * One card for each iteration, and one for the last screen where no verdict shows it.
   *
   * @param prefix starts each card's id, which tells the sessions of one page apart
   * @param remarks what a run has to add, by the number of the iteration
   * @param replay whether cards take the numbers of a test's steps, and not those of the iterations
   */
  static List<StepCard> of(
      List<Iteration> iterations,
      ScreenshotSet screenshots,
      String prefix,
      Map<Integer, List<Note>> remarks,
      boolean replay) {
    long slowest = iterations.stream().mapToLong(each -> each.millis().orElse(0L)).max().orElse(0);
    return new CardBuilder(screenshots, prefix, remarks, Math.max(1, slowest), replay)
        .cards(iterations);
  }

  private List<StepCard> cards(List<Iteration> iterations) {
    List<StepCard> cards = new ArrayList<>();
    int previous = 0;
    for (Iteration iteration : iterations) {
      if (iteration.number() != previous + 1) {
        current = null;
      }
      previous = iteration.number();
      cards.add(isVerdict(iteration) ? verdict(iteration) : step(iteration));
    }
    MarkedScreenshot last = current;
    if (last != null) {
      screenshots.prefer(last.shot());
      if (cards.get(cards.size() - 1).before() != null) {
        List<StepSentence.Piece> words = StepSentence.plain("Last screen");
        cards.add(
            new StepCard(
                prefix + "last",
                "",
                words,
                Severity.PLAIN,
                "",
                0,
                List.of(),
                List.of(),
                last,
                null,
                last));
      }
    }
    return cards;
  }

  private StepCard verdict(Iteration iteration) {
    List<Note> notes = damage(iteration);
    add(notes, Severity.PLAIN, "", iteration.verdict().map(Verdict::reason).orElse(""));
    Optional<ScreenshotSet.Shot> own = screenshots.add(iteration.screenshot());
    if (own.isPresent() && (current == null || !current.shot().equals(own.get()))) {
      current = MarkedScreenshot.of(own.get(), iteration);
      currentHash = "";
    }
    boolean done =
        iteration.verdict().filter(verdict -> verdict.status() == Verdict.Status.DONE).isPresent();
    Severity severity = done ? Severity.GOOD : Severity.WARN;
    return card(iteration, severity, notes, current, null, current);
  }

  private StepCard step(Iteration iteration) {
    List<Note> notes = notes(iteration);
    MarkedScreenshot after =
        screenshots
            .add(iteration.screenshot())
            .map(shot -> MarkedScreenshot.of(shot, iteration))
            .orElse(null);
    if (after == null && Files.exists(iteration.screenshot())) {
      add(notes, Severity.WARN, "Damaged", iteration.screenshot().getFileName() + " is no image.");
    }
    boolean looking = iteration.storedStep().isEmpty() || has(iteration, Trait.ONLY_LOOKS);
    MarkedScreenshot before = looking ? null : before(iteration, notes);
    current = after;
    currentHash = iteration.outcome().map(IterationOutcome::hash).orElse("");
    if (after != null && iteration.failure().isPresent()) {
      screenshots.prefer(after.shot());
    }
    if (looking && after != null) {
      after = after.marked(iteration);
    }
    boolean missed = iteration.failure().isPresent() && touch(iteration).isEmpty() && after != null;
    MarkedScreenshot shown = before == null || missed ? after : before;
    return card(iteration, severity(iteration), notes, shown, before, after);
  }

  private @Nullable MarkedScreenshot before(Iteration iteration, List<Note> notes) {
    if (current == null) {
      if (!iteration.outcome().isEmpty()) {
        add(notes, Severity.PLAIN, "", "There is no screenshot from before this step.");
      }
      return null;
    }
    String aimedOn = touch(iteration).map(StepNotes.Touch::hash).orElse("");
    if (aimedOn.isEmpty() || currentHash.isEmpty() || aimedOn.equals(currentHash)) {
      return current.marked(iteration);
    }
    add(notes, Severity.PLAIN, "", "The screen scrolled or changed before the touch.");
    return current;
  }

  private Severity severity(Iteration iteration) {
    if (iteration.failure().isPresent()
        || iteration.problems().stream().anyMatch(problem -> problem.kind().stopsApp())) {
      return Severity.BAD;
    }
    if (!iteration.problems().isEmpty()
        || iteration.outcome().isEmpty()
        || !iteration.damage().isEmpty()) {
      return Severity.WARN;
    }
    return remarks.getOrDefault(iteration.number(), List.of()).stream()
        .map(Note::severity)
        .max(Comparator.naturalOrder())
        .orElse(Severity.PLAIN);
  }

  private List<Note> notes(Iteration iteration) {
    List<Note> notes = damage(iteration);
    if (iteration.outcome().isEmpty() && notes.isEmpty()) {
      add(notes, Severity.WARN, "No result", "This step began, and may have taken effect.");
    }
    StoredFailure failure = iteration.failure().orElse(null);
    if (failure != null) {
      add(notes, Severity.BAD, failure.code(), failure.message());
    } else if (iteration.notes().filter(StepNotes::skipped).isPresent()) {
      add(notes, Severity.PLAIN, "Skipped", "It is optional, and its target was not there.");
    } else if (has(iteration, Trait.EXPECTS_CHANGE)
        && iteration.notes().filter(step -> !step.changed()).isPresent()) {
      add(notes, Severity.PLAIN, "", "The screen did not change.");
    }
    for (AppProblem problem : iteration.problems()) {
      // The rest is in the stack above the cards.
      String start = problem.text().text().lines().findFirst().orElse("");
      if (failure == null
          || Stream.of(start, Json.quote(start)).noneMatch(failure.message()::contains)) {
        add(notes, severity(problem), title(problem), start);
      }
    }
    notes.addAll(remarks.getOrDefault(iteration.number(), List.of()));
    iteration.notes().ifPresent(step -> addStepNotes(step, notes));
    return notes;
  }

  private static Severity severity(AppProblem problem) {
    return problem.kind().stopsApp() ? Severity.BAD : Severity.WARN;
  }

  private static String title(AppProblem problem) {
    return switch (problem.kind()) {
      case CRASH -> "Crash";
      case ANR -> "Not responding";
      case EXCEPTION -> "Uncaught exception";
      case REQUEST -> "Failed request";
      case CONSOLE -> "Console error";
    };
  }

  private static void addStepNotes(StepNotes step, List<Note> notes) {
    if (!step.settled()) {
      add(notes, Severity.WARN, "Unsettled", "The screen was still changing.");
    }
    add(notes, Severity.WARN, "Hint", step.hint());
    step.value()
        .filter(value -> !value.isNull())
        .ifPresent(value -> add(notes, Severity.PLAIN, "Value", Json.compact(value)));
    if (step.unrecorded()) {
      add(notes, Severity.PLAIN, "", "Kobiton does not record this step.");
    }
  }

  private static boolean isVerdict(Iteration iteration) {
    return iteration.verdict().isPresent()
        || iteration.request().filter(IterationRequest.Control.class::isInstance).isPresent();
  }

  private static boolean has(Iteration iteration, Trait trait) {
    return iteration.step().filter(step -> step.has(trait)).isPresent();
  }

  private static Optional<StepNotes.Touch> touch(Iteration iteration) {
    return iteration.notes().flatMap(StepNotes::touch);
  }

  private static List<Note> damage(Iteration iteration) {
    List<Note> notes = new ArrayList<>();
    iteration
        .damage()
        .forEach(
            damage ->
                add(
                    notes,
                    Severity.WARN,
                    "Damaged",
                    damage.file().getFileName() + " cannot be read."));
    return notes;
  }

  private static void add(List<Note> notes, Severity severity, String title, String text) {
    if (!text.isEmpty()) {
      notes.add(new Note(severity, title, Texts.shorten(text, LONGEST_NOTE)));
    }
  }

  private StepCard card(
      Iteration iteration,
      Severity severity,
      List<Note> notes,
      @Nullable MarkedScreenshot shown,
      @Nullable MarkedScreenshot before,
      @Nullable MarkedScreenshot after) {
    Optional<Long> millis = iteration.millis();
    return new StepCard(
        prefix + iteration.number(),
        replay
            ? iteration.testStep().map(String::valueOf).orElse("")
            : Integer.toString(iteration.number()),
        StepSentence.of(iteration),
        severity,
        millis.map(Durations::of).orElse(""),
        Math.max(1, Math.round(100.0 * millis.orElse(0L) / slowest)),
        notes,
        iteration.problems().stream()
            .filter(problem -> !problem.detail().text().isEmpty())
            .map(
                problem ->
                    new StepCard.Stack(severity(problem), title(problem), problem.detail().text()))
            .toList(),
        shown,
        before,
        after);
  }
}
