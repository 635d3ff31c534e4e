package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.session.record.RecordedControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonPointer;

/**
 * What a repair would change in a test's file.
 *
 * @param target the step's new target, if the old one no longer finds the control
 */
public record FileRepair(
    TestStep step, Optional<String> target, RecordedControl was, RecordedControl now) {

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
      AtomicFiles.writeForOthers(ran.file(), RedactedText.alreadyRedacted(text.text()));
    }
    return leftOut;
  }

  private boolean fits(TestCase test) {
    return test.steps().stream()
        .anyMatch(
            other ->
                other.number() == step.number()
                    && other.screen().equals(step.screen())
                    && other.step().equals(step.step()));
  }

  private JsonText appliedTo(JsonText text, TestCase test) {
    JsonPointer field = TestReader.STEPS.appendIndex(step.number() - 1).appendProperty("target");
    JsonText aimed = target.map(name -> text.with(field, Json.quote(name))).orElse(text);
    String screen = step.screen().orElse("");
    RecordedScreen known = test.screens().get(screen);
    int index = known == null ? -1 : known.controls().indexOf(was);
    return index < 0
        ? aimed
        : aimed.with(
            TestReader.SCREENS.appendProperty(screen).appendProperty("controls").appendIndex(index),
            TestWriter.line(now.toJson()));
  }
}
