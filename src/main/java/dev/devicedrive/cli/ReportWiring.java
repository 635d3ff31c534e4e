package dev.devicedrive.cli;

import dev.devicedrive.session.SessionListener;
import java.util.List;

/** Reports. */
record ReportWiring(App.Parts parts) {
  List<SessionListener> listeners() {
    return List.of();
  }

  /** Picocli commands. */
  List<Object> commands() {
    return List.of();
  }
}
