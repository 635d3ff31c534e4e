package dev.devicedrive.insight.report;

import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore;
import java.nio.file.Path;

/**
 * Writes {@code report.html} from what is stored, which is already redacted. Each method returns
 * the page's path, and fails only where the page cannot be written. Safe for several threads.
 */
public final class Reports {
  private final SessionStore sessions;
  private final RunStore runs;
  private final PageFile pages = new PageFile();

  public Reports(SessionStore sessions, RunStore runs) {
    this.sessions = sessions;
    this.runs = runs;
  }

  public Path write(SessionFolder folder) {
    ScreenshotSet screenshots = new ScreenshotSet();
    pages.write(folder.report(), SessionPage.of(folder, screenshots), screenshots);
    return folder.report();
  }

  public Path write(RunRecord run) {
    ScreenshotSet screenshots = new ScreenshotSet();
    Path file = runs.report(run.runId());
    pages.write(file, RunPage.of(run, sessions, screenshots), screenshots);
    return file;
  }

  /** For the stored run or session with this id; {@code NO_SUCH_SESSION} where there is neither. */
  public Path write(String id) {
    return runs.find(id).map(this::write).orElseGet(() -> write(sessions.get(id)));
  }
}
