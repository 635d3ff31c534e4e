package dev.devicedrive.cli;

import dev.devicedrive.mcp.Tool;
import java.util.List;

/** Saving, running and exporting tests. */
record ReplayWiring(App.Parts parts) {
  List<Tool> tools() {
    return List.of();
  }

  /** Picocli commands. */
  static List<Object> commands(App app) {
    return List.of();
  }
}
