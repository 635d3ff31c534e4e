package dev.devicedrive.session.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.WrittenStep;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Numbers a session's iterations and writes what each leaves. */
public final class IterationWriter {
  private final SessionFolder folder;
  private final Time time;
  private final Redactor redactor;
  private final Map<String, String> secrets;
  private volatile int last;
  private StepOrigin origin = StepOrigin.none();
  private Optional<Integer> testStep = Optional.empty();

  /** An iteration that has begun. */
  public record Entry(int number, Instant began) {}

  /** {@code secrets} are the values that steps may type, by name. */
  public IterationWriter(SessionFolder folder, Time time, Map<String, String> secrets) {
    this.secrets = secrets;
    this.folder = folder;
    this.time = time;
    this.redactor = folder.redactor();
    this.last = folder.lastIteration();
  }

  /** The iterations from now on belong to this step of a replayed test. */
  public void beginTestStep(int number) {
    testStep = Optional.of(number);
  }

  /** The steps from now on came about in this way. */
  public void setOrigin(StepOrigin origin) {
    this.origin = origin;
  }

  public int last() {
    return last;
  }

  /**
   * The first ref number that no earlier server has shown. A damaged iteration may have shown any.
   */
  public int firstFreeRef() {
    int margin = 0;
    for (int number = last; number > 0; number--) {
      Iteration iteration = Iteration.read(folder, number);
      Optional<Integer> next = iteration.outcome().flatMap(IterationOutcome::nextRef);
      if (next.isPresent()) {
        return next.get() + margin;
      }
      margin += iteration.damage().isEmpty() ? 0 : 100_000;
    }
    return 1 + margin;
  }

  /** Stores the request before anything is sent, so that a crash leaves a trace of it. */
  public synchronized Entry begin(IterationRequest request) {
    Entry entry = new Entry(last + 1, time.now());
    writeRequest(entry, request);
    last = entry.number();
    return entry;
  }

  /** Ends an iteration that has no step's result: the first screen, a look, or a cancelled step. */
  public void finish(
      Entry entry, Optional<Failure> failure, String hash, int nextRef, String summary) {
    finish(entry, failure, hash, Optional.empty(), nextRef, summary);
  }

  /** {@code isUnrecorded} tells the WebDriver paths that the cloud leaves out of a test case. */
  public void finishStep(
      Entry entry, StepResult result, int nextRef, Predicate<String> isUnrecorded) {
    boolean secret = result.typed() == StepResult.Typed.SECRET;
    WrittenStep written = secret ? result.written().namingSecret(secrets) : result.written();
    boolean plain = result.typed() == StepResult.Typed.PLAIN;
    if (plain) {
      // The request was stored masked, since only the step could show that its text is no secret.
      writeRequest(entry, new IterationRequest.Act(new StoredStep(written.json())));
    } else if (!written.equals(result.written())) {
      writeRequest(entry, new IterationRequest.Act(new StoredStep(written.maskedJson())));
    } else if (secret && result.step().secret().isEmpty()) {
      // This secret was not known until now, so earlier files may hold it.
      folder.scrub();
    }
    StepNotes notes = StepNotes.of(result, isUnrecorded);
    boolean byRef = result.step().targetIfAny().filter(Target.Ref.class::isInstance).isPresent();
    String summary =
        Json.compact(redactor.applyToStep(plain ? written.json() : written.maskedJson()))
            + notes
                .element()
                .filter(element -> byRef)
                .map(element -> " on " + Json.quote(element.label()))
                .orElse("");
    finish(
        entry,
        result.failure(),
        result.after().map(View::hash).orElse(""),
        Optional.of(notes),
        nextRef,
        summary);
    if (notes.unrecorded()) {
      note(
          entry.number(),
          "is not recorded by Kobiton for a test case: "
              + result.actions().stream().filter(isUnrecorded).toList());
    }
  }

  private void writeRequest(Entry entry, IterationRequest request) {
    folder.write(
        entry.number(),
        IterationFile.REQUEST,
        IterationJson.write(
            request instanceof IterationRequest.Act act
                ? new IterationRequest.Act(act.step(), origin.hiddenAs(act.step()))
                : request,
            entry.began(),
            testStep));
  }

  private void finish(
      Entry entry,
      Optional<Failure> failure,
      String hash,
      Optional<StepNotes> notes,
      int nextRef,
      String summary) {
    long millis = Duration.between(entry.began(), time.now()).toMillis();
    IterationOutcome outcome =
        new IterationOutcome(
            failure.map(StoredFailure::of), Optional.of(millis), hash, notes, Optional.of(nextRef));
    folder.write(
        entry.number(),
        failure.isPresent() ? IterationFile.ERROR : IterationFile.RESPONSE,
        IterationJson.write(outcome));
    String result = failure.map(cause -> cause.code() + ": " + cause.getMessage()).orElse("ok");
    note(
        entry.number(),
        "%s -> %s (%d ms)".formatted(shortened(summary), shortened(result), millis));
  }

  public void finishVerdict(Entry entry, Verdict verdict) {
    folder.write(entry.number(), IterationFile.CONTROL, IterationJson.write(verdict));
    note(entry.number(), "control " + verdict.status() + ": " + verdict.reason());
  }

  /** Returns the size of the source in bytes. */
  int source(int iteration, Screen screen) {
    RedactedText source =
        redactor.compose(hide -> screen.source().stored(screen.withSecretFields(hide)));
    folder.write(iteration, IterationFile.SOURCE, source);
    RedactedText full =
        redactor.compose(
            hide -> screen.source().storedInFull(screen.withSecretFields(hide)).orElse(""));
    if (!full.text().isEmpty()) {
      folder.write(iteration, IterationFile.FULL_SOURCE, full);
    }
    return source.text().getBytes(UTF_8).length;
  }

  void screenshot(int iteration, byte[] png) {
    folder.writeScreenshot(iteration, png);
  }

  public void note(int iteration, String text) {
    note("iter-%03d %s".formatted(iteration, text));
  }

  /**
   * Adds a line to the session's timeline. A failure is only logged: it must not stop the session,
   * and writing the iteration's files reports the same fault.
   */
  public void note(String text) {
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
