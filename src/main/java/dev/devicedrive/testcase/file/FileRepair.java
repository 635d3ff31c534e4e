package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.VariableSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonPointer;

/**
 * What a repair would change in a test's file.
 *
 * @param test the test that holds the step, which may be one that another uses
 * @param target the step's new target, if the old one no longer finds the control
 */
public record FileRepair(
    TestCase test,
    TestStep step,
    Optional<String> target,
    RecordedControl was,
    RecordedControl now) {

  /** Whether the file has a variable where the repair would put this run's value. */
  public boolean replacesVariable() {
    boolean inTarget =
        !VariableSyntax.namesIn(step.template().json().path("target").asString("")).isEmpty();
    return (inTarget && target.isPresent())
        || step.screen()
            .map(test.screens()::get)
            .filter(known -> known.controls().contains(was))
            .isEmpty();
  }

  /**
   * Replaces just these values in the file as it is now, so comments, layout and every other edit
   * stay. Returns those that were left out, as their step has been edited since it ran.
   */
  public static List<FileRepair> write(TestCase ran, List<FileRepair> fileRepairs) {
    JsonText text = TestFiles.text(ran.file());
    TestCase current = new TestReader(text).read(ran.name(), ran.file());
    List<FileRepair> leftOut = new ArrayList<>();
    for (FileRepair fileRepair : fileRepairs) {
      if (fileRepair.fits(current)) {
        text = fileRepair.appliedTo(text, current);
      } else {
        leftOut.add(fileRepair);
      }
    }
    if (leftOut.size() < fileRepairs.size()) {
      AtomicFiles.writeForOthers(
          behindLinks(ran.file()), RedactedText.alreadyRedacted(text.text()));
    }
    return leftOut;
  }

  /** Writing to a link would replace it with a copy, and leave the shared file as it was. */
  private static Path behindLinks(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  private boolean fits(TestCase current) {
    return current.steps().stream()
        .anyMatch(
            other ->
                other.number() == step.number()
                    && other.screen().equals(step.screen())
                    && other.template().json().equals(step.template().json()));
  }

  private JsonText appliedTo(JsonText text, TestCase current) {
    UnaryOperator<String> literal =
        current.source() == StepTemplate.Source.FORMAT_2
            ? VariableSyntax::escape
            : UnaryOperator.identity();
    JsonPointer field = TestReader.STEPS.appendIndex(step.number() - 1).appendProperty("target");
    JsonText aimed =
        target.map(name -> text.with(field, Json.quote(literal.apply(name)))).orElse(text);
    String screen = step.screen().orElse("");
    RecordedScreen known = current.screens().get(screen);
    int index = known == null ? -1 : known.controls().indexOf(was);
    return index < 0
        ? aimed
        : aimed.with(
            TestReader.SCREENS.appendProperty(screen).appendProperty("controls").appendIndex(index),
            TestWriter.line(Json.mapStrings(now.toJson(), literal)));
  }
}
