package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.signature.Signature;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code goTo} will do, decided before anything is sent.
 *
 * @param hops empty where the session is there already
 */
record RoutePlan(ScreenNode goal, List<Hop> hops) {
  private static final int MOST_NAMES = 30;

  /** An edge, with the names of its ends and why it is left to the caller, if it is. */
  record Hop(Edge edge, String from, String to, Optional<Caution> caution) {
    String words() {
      return "%s on %s".formatted(edge.move().words(), Json.quote(from));
    }
  }

  /** {@code backStack} is where back should lead from {@code here}. */
  static RoutePlan plan(
      Graph graph, ScreenNode here, Signature seen, String name, List<Integer> backStack) {
    ScreenNode goal = graph.named(name).orElseThrow(() -> unknown(graph, name));
    if (here.id() == goal.id() && !goal.isTitledOtherwise(seen)) {
      return new RoutePlan(goal, List.of());
    }
    List<Hop> hops =
        RouteFinder.shortest(graph, here.id(), goal.id(), backStack)
            .orElseThrow(() -> noRoute(here, goal))
            .stream()
            .map(
                edge ->
                    new Hop(
                        edge,
                        graph.name(edge.from()),
                        graph.name(edge.to()),
                        HopRule.caution(graph, edge)))
            .toList();
    return new RoutePlan(goal, hops);
  }

  static Failure unknown(Graph graph, String name) {
    List<String> known =
        graph.nodes().stream()
            .map(node -> Map.entry(node.name(), Spelling.similarity(name, node.name())))
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .limit(MOST_NAMES)
            .map(Map.Entry::getKey)
            .toList();
    int more = graph.nodes().size() - known.size();
    return new Failure(
            ErrorCode.NOT_FOUND,
            "No screen named %s has been seen in this app."
                .formatted(Json.quote(Texts.shorten(name, 80))),
            "Use a known name, or go there once with other steps."
                + (more > 0 ? " automobile:navigation/graph has %d more.".formatted(more) : ""))
        .with("known", known);
  }

  private static Failure noRoute(ScreenNode here, ScreenNode goal) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "No route is known from %s to %s. Nothing was sent."
            .formatted(
                here.id() == goal.id() ? "this look-alike" : Json.quote(here.name()),
                Json.quote(goal.name())),
        "Go there once with other steps, and the route is learned.");
  }
}
