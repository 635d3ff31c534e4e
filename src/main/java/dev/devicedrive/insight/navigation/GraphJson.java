package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A graph in the form of the resource {@code automobile:navigation/graph}. */
final class GraphJson {
  private GraphJson() {}

  /** The answer where nothing has been learned. */
  static ObjectNode empty(@Nullable String appId) {
    ObjectNode json = Json.object().put("appId", appId).putNull("currentScreen");
    json.putArray("nodes");
    json.putArray("edges");
    return json;
  }

  static ObjectNode of(AppKey app, Graph graph, int current) {
    ObjectNode json = empty(app.id()).put("platform", Spelling.snake(app.platform()));
    graph.node(current).ifPresent(node -> json.put("currentScreen", node.name()));
    graph.nodes().stream()
        .sorted(Comparator.comparingInt(ScreenNode::id))
        .forEach(
            node ->
                json.withArrayProperty("nodes")
                    .addObject()
                    .put("id", node.id())
                    .put("screenName", node.name())
                    .put("visitCount", node.visits()));
    graph.edges().stream()
        .sorted(Comparator.comparingInt(Edge::id))
        .forEach(edge -> json.withArrayProperty("edges").add(edge(graph, edge)));
    return json;
  }

  private static ObjectNode edge(Graph graph, Edge edge) {
    EdgeAction move = edge.move();
    ObjectNode json =
        Json.object()
            .put("id", edge.id())
            .put("from", graph.name(edge.from()))
            .put("to", graph.name(edge.to()))
            .put("toolName", move.action())
            .put("traversalCount", edge.traversals());
    Optional.ofNullable(move.control()).ifPresent(control -> json.set("element", element(control)));
    HopRule.caution(graph, edge).ifPresent(caution -> json.put("manual", caution.words()));
    return json;
  }

  private static ObjectNode element(EdgeControl control) {
    ObjectNode json =
        Json.object()
            .put("role", Spelling.snake(control.role()))
            .put("label", control.label())
            .put("id", control.id())
            .put("near", control.near());
    return json.removeIf(text -> text.asString().isEmpty());
  }
}
