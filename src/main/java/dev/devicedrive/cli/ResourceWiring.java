package dev.devicedrive.cli;

import dev.devicedrive.core.Failure;
import dev.devicedrive.mcp.Resources;
import dev.devicedrive.mcp.Subscriptions;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.step.Action;
import dev.devicedrive.session.step.Extension;
import java.util.List;
import java.util.Map;

/** The resources, and the steps and listeners that feed them. */
record ResourceWiring(App.Parts parts) {
  Resources resources() {
    return new Resources(
        List.of(),
        uri -> {
          throw Failure.badInput("There are no resources.", "Use the tools.");
        },
        new Subscriptions());
  }

  List<SessionListener> listeners() {
    return List.of();
  }

  Map<Action, Extension> extensions() {
    return Map.of();
  }

  /** Runs as the process ends, after its sessions have. */
  void close() {}
}
