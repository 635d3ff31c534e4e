package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.insight.navigation.Navigator;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.execute.StepHandler;
import dev.devicedrive.step.GoToStep;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The navigation graph: the listener that learns it, the step that travels it, and its JSON. */
final class NavigationWiring {
  private final Lazy<Navigator> navigator;

  NavigationWiring(Application.Parts parts, Runnable graphChanged) {
    BaseServices base = parts.base();
    navigator =
        new Lazy<>(
            () -> new Navigator(base.workspace(), base.redactor(), base.time(), graphChanged));
  }

  List<SessionListener> listeners() {
    return List.of(navigator.get());
  }

  StepHandler<GoToStep> goTo() {
    return navigator.get();
  }

  JsonNode graph(Optional<String> appId) {
    return navigator.get().graph(appId);
  }

  /** Each change is on disk before its step is answered, so nothing is left to write. */
  void close() {}
}
