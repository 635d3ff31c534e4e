package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.session.record.Toggled;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.SetClipboardStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.TargetJson;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.SecretValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A session's steps as a test's steps, with a warning for whatever is less than exact. */
final class TestStepBuilder {

  private final List<RecordedStep> session;
  private final SecretNames secretNames;
  private final SessionFolder folder;
  private final StepVariables variables = new StepVariables(this::warn);
  private final RecordedScreens recordedScreens = new RecordedScreens();
  private final Map<Target, Target.Query> queriesOfRefs = new HashMap<>();
  private final List<ObjectNode> steps = new ArrayList<>();
  private final List<Kept> kept = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Integer> unrecorded = new ArrayList<>();

  /** A step of the test, its JSON in {@link #steps}, and the session's step that it comes from. */
  record Kept(Step step, ObjectNode json, RecordedStep recorded) {}

  TestStepBuilder(List<RecordedStep> recorded, SecretNames secretNames, SessionFolder folder) {
    this.folder = folder;
    variables.entered(folder.record().start().path("url").asString(""));
    this.secretNames = secretNames;
    this.session = recorded;
    recorded.forEach(this::add);
    kept.forEach(this::addLabel);
  }

  List<ObjectNode> steps() {
    return steps;
  }

  List<Kept> kept() {
    return kept;
  }

  Map<String, RecordedScreen> screens() {
    return recordedScreens.screens();
  }

  List<String> warnings() {
    return warnings;
  }

  /** The numbers of the steps that Kobiton does not record. */
  List<Integer> unrecorded() {
    return unrecorded;
  }

  private void add(RecordedStep recorded) {
    Optional<WrittenStep> written = recorded.stored().written();
    Step step = written.map(WrittenStep::step).orElse(null);
    if (step != null && step.targetIfAny().orElse(null) instanceof Target.Ref ref) {
      recorded.notes().flatMap(StepNotes::query).ifPresent(query -> queriesOfRefs.put(ref, query));
    }
    if (recorded.status() == RecordedStep.Status.FAILED) {
      if (recorded.changed() && !(step instanceof ExpectStep)) {
        leaveOut(recorded, "it failed, but changed the screen, on which the next step may depend");
      }
    } else if (recorded.status() == RecordedStep.Status.IN_DOUBT && !recorded.changed()) {
      leaveOut(recorded, "its outcome is unknown, and no change was seen");
    } else if (written.isEmpty()) {
      leaveOut(recorded, "what it sent was not stored, as it could hold a secret");
    } else {
      withoutRef(withReachedState(written.get(), recorded), recorded.notes())
          .flatMap(named -> withoutEndRef(named, recorded.notes()))
          .ifPresentOrElse(
              lasting ->
                  keep(
                      recorded,
                      step instanceof ReadStep
                          ? ReadTarget.of(
                              lasting,
                              recorded,
                              () -> UncheckedEnd.stored(folder, recorded.iteration()))
                          : lasting),
              () -> leaveOut(recorded, "no label, id or row names its element"));
    }
  }

  private void keep(RecordedStep recorded, WrittenStep written) {
    Step step = written.step();
    ObjectNode json = Json.object();
    steps.add(json);
    json.setAll(variables.apply(written, recorded));
    boolean firstOfUse =
        recorded.origin().use().isPresent()
            && kept.stream()
                .noneMatch(one -> one.recorded().origin().use().equals(recorded.origin().use()));
    kept.add(new Kept(step, json, recorded));

    if (step instanceof UseStep use) {
      use.with()
          .forEach(
              (name, value) -> {
                if (value.contains(Redactor.MASK)) {
                  json.withObjectProperty("with")
                      .put(
                          name,
                          SecretValues.placeholder(secretNames.forPassword(List.of(name), false)));
                }
              });
    } else if (firstOfUse) {
      warn("comes from a use that failed, whose steps are saved one by one with that run's values");
    }
    if ((step instanceof TypeStep || step instanceof SetClipboardStep)
        && json.path("text").asString("").contains(Redactor.MASK)) {
      List<String> names =
          recorded
              .notes()
              .flatMap(StepNotes::element)
              .map(field -> List.of(field.label(), field.id()))
              .orElseGet(() -> step.query().map(Target.Query::text).stream().toList());
      json.without("text")
          .put(
              "secret",
              secretNames.forPassword(names, !recorded.skipped() && wasAccepted(recorded)));
      if (recorded.skipped()) {
        warn(
            "was skipped, so its text may be a password and is saved as a secret; if it is none, write it as text");
      }
    }
    if (step instanceof OpenUrlStep) {
      json.set("text", secretNames.withPlaceholders(json.path("text"), "url"));
    }
    if (recorded.status() == RecordedStep.Status.IN_DOUBT) {
      warn("had an unknown outcome, and is kept because the screen changed");
    }
    if (recorded
        .notes()
        .flatMap(StepNotes::toggled)
        .filter(box -> box.state().isEmpty())
        .isPresent()) {
      warn("taps a switch or box whose new state could not be saved; follow it with an expect");
    }
    if (step.usesPoints()) {
      warn("names a point, so it runs only on screens of this size");
    }
    if (Json.compact(json).contains(Redactor.MASK)) {
      warn("holds %s in place of a secret; check it".formatted(Redactor.MASK));
    }
    if (recorded.notes().filter(StepNotes::unrecorded).isPresent()) {
      unrecorded.add(steps.size());
    }
    // A skipped step saw none of the screens that it is meant for.
    recorded
        .notes()
        .filter(notes -> !recorded.skipped())
        .ifPresent(notes -> addScreens(step, notes, json, new SavedTexts(recorded.variables())));
  }

  /**
   * Whether the next screen asks for no password, and nothing secret was typed on the way to it.
   */
  private boolean wasAccepted(RecordedStep typing) {
    List<StepNotes> onward =
        session.stream()
            .dropWhile(step -> !step.equals(typing))
            .flatMap(step -> step.notes().stream())
            .toList();
    for (int i = 0; i < onward.size() && (i == 0 || !onward.get(i).typedSecret()); i++) {
      ScreenSummary next = onward.get(i).then().orElse(null);
      if (next != null) {
        return next.signature().filter(Signature::showsDialog).isEmpty()
            && next.controls().stream().noneMatch(entry -> entry.control().role() == Role.PASSWORD);
      }
    }
    return false;
  }

  private void addScreens(Step step, StepNotes notes, ObjectNode json, SavedTexts texts) {
    if (step.has(Trait.NEEDS_SCREEN)) {
      notes
          .screen()
          .ifPresent(
              screen ->
                  json.put(
                      "screen",
                      recordedScreens.add(
                          texts.screen(screen), TargetJson.query(new Fields(json)))));
    }
    if (!step.has(Trait.LEAVES_APP) && !(step instanceof ExpectStep || step instanceof ReadStep)) {
      notes
          .then()
          .map(texts::screen)
          .ifPresent(
              screen -> {
                json.put("then", recordedScreens.add(screen, Optional.empty()));
                variables.checkTitle(screen.name());
              });
    }
  }

  /** A tap that turned a switch asks for the state that it reached, whatever the state is then. */
  private static WrittenStep withReachedState(WrittenStep written, RecordedStep recorded) {
    Toggled toggled = recorded.notes().flatMap(StepNotes::toggled).orElse(null);
    if (toggled == null || toggled.state().isEmpty()) {
      return written;
    }
    WrittenStep named =
        toggled.box().map(box -> written.withTarget(Optional.of(box))).orElse(written);
    return StepJson.parse(
        named.json().deepCopy().put("state", Spelling.snake(toggled.state().get())));
  }

  /**
   * Notes what a control that is named by its id said, where the recorded screen cannot: rows share
   * the id, or it had several labels, as Start and Stop may.
   */
  private void addLabel(Kept one) {
    Target.Query query = one.step().query().orElse(null);
    StepNotes.TargetElement element =
        one.recorded().notes().flatMap(StepNotes::element).orElse(null);
    if (query == null
        || element == null
        || !one.step().has(Trait.EXPECTS_CHANGE)
        || element.id().isEmpty()
        || !element.id().equals(query.text())) {
      return;
    }
    String label =
        new SavedTexts(one.recorded().variables())
            .withValuesRead(Labels.parts(element.label()).get(0));
    List<String> recordedLabels =
        Stream.ofNullable(screens().get(one.json().path("screen").asString("")))
            .flatMap(screen -> screen.namedBy(query).stream())
            .map(RecordedControl::label)
            .distinct()
            .toList();
    if (!label.isEmpty() && !recordedLabels.equals(List.of(label))) {
      one.json().put("label", label);
    }
  }

  /** The step with a query in place of its ref, or failing that, with the point that it touched. */
  private Optional<WrittenStep> withoutRef(WrittenStep written, Optional<StepNotes> notes) {
    if (!(written.step().targetIfAny().orElse(null) instanceof Target.Ref ref)) {
      return Optional.of(written);
    }
    // An element that is gone cannot be described, so reuse an earlier step's query for that ref.
    Optional<Target.Query> words =
        notes.flatMap(StepNotes::element).isPresent()
            ? notes.flatMap(StepNotes::query)
            : Optional.ofNullable(queriesOfRefs.get(ref));
    Optional<Target> target =
        words
            .<Target>map(query -> query)
            .or(
                () ->
                    notes
                        .flatMap(StepNotes::touch)
                        .map(touch -> new Target.At(touch.point().x(), touch.point().y())));
    boolean worksWithoutTarget =
        written.step() instanceof Step.WithOptionalTarget && written.step().has(Trait.MOVES_VIEW);
    return target.isPresent() || worksWithoutTarget
        ? Optional.of(written.withTarget(target))
        : Optional.empty();
  }

  /** The same for the {@code to} of a drag. */
  private static Optional<WrittenStep> withoutEndRef(
      WrittenStep written, Optional<StepNotes> notes) {
    if (!(written.step() instanceof DragStep drag
        && drag.to().orElse(null) instanceof Target.Ref)) {
      return Optional.of(written);
    }
    return notes
        .flatMap(StepNotes::end)
        .map(
            end -> end.query().map(written::withEnd).orElseGet(() -> written.withEnd(end.point())));
  }

  private void warn(String what) {
    warnings.add("Step %d %s.".formatted(steps.size(), what));
  }

  private void leaveOut(RecordedStep recorded, String why) {
    warnings.add(
        "The %s of iteration %d is left out: %s."
            .formatted(recorded.stored().action(), recorded.iteration(), why));
  }
}
