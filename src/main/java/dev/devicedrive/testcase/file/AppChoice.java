package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The app of a test or of a run: one for every device, or one for each platform.
 *
 * @param any the app of a platform that has none of its own
 */
public record AppChoice(Optional<String> any, Map<Platform, String> byPlatform) {
  public static final AppChoice NONE = new AppChoice(Optional.empty(), Map.of());

  /** From a text, or from an object with {@code android} and {@code ios}. */
  public static AppChoice parse(JsonNode app) {
    Fields holder = new Fields(Json.object().set("app", app));
    if (!app.isObject() && !app.asString("").startsWith("{\"")) {
      return app.isMissingNode() ? NONE : new AppChoice(holder.text("app"), Map.of());
    }
    Fields apps = new Fields(holder.object("app").orElseThrow()).only(List.of("android", "ios"));
    Map<Platform, String> byPlatform = new EnumMap<>(Platform.class);
    apps.text("android").ifPresent(given -> byPlatform.put(Platform.ANDROID, given));
    apps.text("ios").ifPresent(given -> byPlatform.put(Platform.IOS, given));
    if (byPlatform.isEmpty()) {
      throw Failure.badInput(
          "\"app\" names no app.",
          "Write it like {\"android\":\"shop.apk\",\"ios\":\"shop.ipa\"}.");
    }
    return new AppChoice(Optional.empty(), byPlatform);
  }

  /** A copy of a test's start with one of its apps, for what does not depend on the platform. */
  public static ObjectNode withAnyApp(ObjectNode start) {
    return parse(start.path("app")).byPlatform().values().stream()
        .findFirst()
        .map(app -> start.deepCopy().put("app", app))
        .orElse(start);
  }

  /** Empty where it has no app for that platform, or the platform is not known and would matter. */
  public Optional<String> on(Optional<Platform> platform) {
    return platform.map(byPlatform::get).or(() -> any);
  }
}
