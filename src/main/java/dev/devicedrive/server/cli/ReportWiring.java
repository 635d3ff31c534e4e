package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.insight.report.Reports;
import dev.devicedrive.session.SessionListener;
import java.nio.file.Path;
import java.util.List;

/** Reports and exports. */
final class ReportWiring {
  private final Workspace workspace;
  private final Lazy<Reports> reports;

  ReportWiring(Application.Parts parts) {
    this.workspace = parts.base().workspace();
    this.reports = new Lazy<>(() -> new Reports(parts.store(), new RunStore(workspace)));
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
    return List.of(new ReportCommand(reports), new ExportCommand(workspace));
  }
}
