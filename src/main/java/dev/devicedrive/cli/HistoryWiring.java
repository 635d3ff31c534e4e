package dev.devicedrive.cli;

import dev.devicedrive.mcp.Tool;
import java.util.List;

/** The tools that read and stop sessions. */
record HistoryWiring(App.Parts parts) {
  List<Tool> tools() {
    return List.of();
  }
}
