package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.WorkspaceFiles;
import dev.devicedrive.device.webdriver.state.PhoneState;
import dev.devicedrive.device.webdriver.state.UploadFile;
import dev.devicedrive.device.webdriver.web.FileChooser;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.session.setup.DeviceSetup;
import dev.devicedrive.step.UploadStep;
import java.time.Duration;

/** Carries out {@code upload}. */
final class FileUpload {
  /** How long a page may take to ask for a file after its control is tapped. */
  private static final Duration CHOOSER_WAIT = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(100);

  private final StepExecution execution;

  FileUpload(StepExecution execution) {
    this.execution = execution;
  }

  void perform(UploadStep step) {
    DeviceSetup setup = execution.context().setup();
    WorkspaceFiles files = setup.files();
    byte[] content = files.read(step.path());
    UploadFile file =
        new UploadFile(
            String.valueOf(files.workspace().resolve(step.path()).getFileName()), content);
    if (step.target().isPresent()) {
      toPage(step.target().get(), file);
    } else {
      PhoneState phone =
          setup
              .phone()
              .orElseThrow(
                  () ->
                      Failure.unsupported(
                          "A browser has no photos or downloads to add to.",
                          "Name the file input, or the control that opens one, as target."));
      execution.answer(Json.tree(phone.addFile(file)));
    }
    execution.finish(SettleWait.FULL);
  }

  private void toPage(Target target, UploadFile file) {
    if (!(execution.surface() instanceof WebSurface page)) {
      throw Failure.unsupported(
          "An app gets a file only from the phone's own picker. Nothing was sent.",
          "Upload with no target, then tap this control and choose the file.");
    }
    Element control = execution.targets().operable(target, Purpose.TAP);
    try (FileChooser chooser = page.fileChooser(execution.screen(), control)) {
      if (!chooser.isOpen()) {
        page.tap(execution.screen(), control);
        awaitOpen(chooser);
      }
      if (!chooser.choose(file)) {
        throw execution.withoutEffect(
            "The file input did not take the file.",
            "Upload with no target, then choose the file in the phone's picker.");
      }
    }
  }

  private void awaitOpen(FileChooser chooser) {
    Deadline deadline = Deadline.after(execution.context().time(), CHOOSER_WAIT);
    while (!chooser.isOpen()) {
      if (deadline.passed()) {
        throw execution.withoutEffect(
            "The target was tapped, but the page asked for no file, so none was given.",
            "Name the file input, or the control that opens the file chooser.");
      }
      deadline.pause(POLL);
    }
  }
}
