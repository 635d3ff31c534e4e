package dev.devicedrive.cli;

import dev.devicedrive.core.Json;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.step.Action;
import dev.devicedrive.session.step.Extension;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The navigation graph: the listener that learns it, the step that travels it, and its JSON. */
record NavigationWiring(App.Parts parts, Runnable graphChanged) {
  List<SessionListener> listeners() {
    return List.of();
  }

  Map<Action, Extension> extensions() {
    return Map.of();
  }

  JsonNode graph(Optional<String> appId) {
    return Json.object().put("error", "The graph is not available yet.");
  }

  void close() {}
}
