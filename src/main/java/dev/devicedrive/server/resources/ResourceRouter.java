package dev.devicedrive.server.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.insight.inspect.BootedDevices;
import dev.devicedrive.insight.inspect.InstalledApps;
import dev.devicedrive.insight.inspect.Localization;
import dev.devicedrive.insight.inspect.files.AppContainer;
import dev.devicedrive.insight.inspect.files.AppFiles;
import dev.devicedrive.insight.inspect.frames.Measurements;
import dev.devicedrive.server.mcp.Resource;
import dev.devicedrive.server.mcp.ResourceContents;
import dev.devicedrive.testcase.replay.TestTimings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers a URI from the reader that it names. An unknown URI and a failure about files are thrown,
 * to become JSON-RPC errors; any other failure is a reply with {@code error}.
 */
public final class ResourceRouter {
  static final String BINARY = "application/octet-stream";
  private static final String TEXT = "text/plain; charset=utf-8";

  private final Readers readers;
  private final Redactor redactor;

  /** What answers each resource. */
  public record Readers(
      Function<Fields, JsonNode> graph,
      BootedDevices booted,
      InstalledApps apps,
      AppFiles files,
      Localization localization,
      TestTimings timings,
      Measurements performance) {}

  public ResourceRouter(Readers readers, Redactor redactor) {
    this.readers = readers;
    this.redactor = redactor;
  }

  public static List<Resource> listed() {
    return Arrays.stream(ResourceRoute.values()).flatMap(ResourceRoute::listed).toList();
  }

  public ResourceContents read(String text) {
    ResourceUri uri = ResourceUri.parse(text);
    ResourceRoute route = ResourceRoute.of(uri).orElseThrow(() -> ResourceUri.unknown(text));
    try {
      return read(route, uri.segments(), route.query(uri));
    } catch (Failure failure) {
      if (route == ResourceRoute.FILES || route == ResourceRoute.FILE) {
        throw failure;
      }
      return json(error(failure));
    }
  }

  private ResourceContents read(ResourceRoute route, List<String> path, Fields query) {
    return switch (route) {
      case GRAPH -> json(readers.graph().apply(query));
      case BOOTED -> json(readers.booted().read(Optional.empty(), query));
      case BOOTED_ON -> json(readers.booted().read(Optional.of(path.get(2)), query));
      case APPS -> json(readers.apps().read(query));
      case FILES ->
          json(
              readers
                  .files()
                  .list(appContainer(path, query), query, file -> uriOf(path, file, query)));
      case FILE ->
          file(
              readers
                  .files()
                  .read(appContainer(path, query), String.join("/", path.subList(6, path.size()))));
      case LOCALIZATION -> json(readers.localization().read(path.get(1)));
      case TIMINGS -> json(readers.timings().read(query));
      case PERFORMANCE -> json(readers.performance().read(query));
    };
  }

  private static AppContainer appContainer(List<String> path, Fields query) {
    return AppContainer.of(path.get(1), path.get(3), path.get(5), query);
  }

  private static String uriOf(List<String> container, String file, Fields query) {
    return ResourceUri.of(Stream.concat(container.stream(), Arrays.stream(file.split("/", -1))))
        + query.text("userId").map(user -> "?userId=" + user).orElse("");
  }

  private ResourceContents json(JsonNode reply) {
    return ResourceContents.json(redactor.compact(reply));
  }

  /** Redacting would corrupt a binary file, so one that holds a secret is refused. */
  private ResourceContents file(byte[] bytes) {
    Optional<String> text = Texts.utf8(bytes);
    // Removing the zero bytes below also reveals a Latin secret in a UTF-16 file.
    String decoded = text.orElseGet(() -> new String(bytes, UTF_8));
    RedactedText shown = redactor.text(decoded);
    String withoutZeros = shown.text().replace("\0", "");
    if ((text.isEmpty() && !shown.text().equals(decoded))
        || !redactor.apply(withoutZeros).equals(withoutZeros)) {
      throw Failure.unsupported(
          "The file holds a credential or a typed secret, which cannot be hidden without damaging it.",
          "Ask the user to fetch it from the device.");
    }
    return text.isPresent()
        ? ResourceContents.text(shown, TEXT)
        : ResourceContents.blob(bytes, BINARY);
  }

  /**
   * Redacts the message here: the redactor skips a field named {@code error}, which in a tool's
   * reply holds a code.
   */
  private ObjectNode error(Failure failure) {
    ObjectNode details = failure.toJson().remove(List.of("error", "message"));
    return Json.object()
        .put("error", redactor.apply(failure.getMessage()))
        .put("code", failure.code().name())
        .setAll(details);
  }
}
