package dev.devicedrive.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.report.Reports;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.store.RunRecord;
import dev.devicedrive.store.RunStore;
import dev.devicedrive.store.SessionFolder;
import java.nio.file.Path;
import java.util.List;

/** Reports and exports. */
final class ReportWiring {
  private final Lazy<Reports> reports;

  ReportWiring(App.Parts parts) {
    this.reports =
        new Lazy<>(() -> new Reports(parts.store(), new RunStore(parts.base().workspace())));
  }

  List<SessionListener> listeners() {
    return List.of(
        new SessionListener() {
          @Override
          public void concluded(SessionFolder folder) {
            reports.get().write(folder);
          }
        });
  }

  /** Writes the run's report and returns its path. Its sessions must have ended. */
  Path writeReport(RunRecord run) {
    return reports.get().write(run);
  }

  /** Picocli commands. */
  List<Object> commands() {
    return List.of(new ReportCommand(reports));
  }
}
