package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the app that a graph belongs to. An app's Android and iOS builds may share an id, but
 * not their screens.
 */
record AppKey(String id, Platform platform) {
  private static final String UNNAMED = "unknown";
  private static final List<String> CAPABILITIES =
      List.of("bundleId", "CFBundleIdentifier", "appPackage");

  /**
   * The app that a screen belongs to; empty for a page with no origin. A system dialog belongs to
   * the app that it interrupts.
   */
  static Optional<AppKey> of(
      Screen screen, boolean dialog, @Nullable AppKey last, SessionHandle handle) {
    boolean follows = last != null && last.platform == screen.platform();
    if (dialog && follows && screen.platform() != Platform.WEB) {
      return Optional.ofNullable(last);
    }
    Optional<String> shown = Optional.of(screen.app()).filter(app -> !app.isEmpty());
    Optional<String> id =
        screen.platform() == Platform.WEB
            ? shown
            : shown.filter(app -> !dialog).or(() -> started(handle)).or(() -> shown);
    return id.or(() -> Optional.of(UNNAMED).filter(name -> screen.platform() != Platform.WEB))
        .map(app -> new AppKey(app, screen.platform()));
  }

  /** The source of older iOS drivers has no bundle id, so the capabilities must say. */
  private static Optional<String> started(SessionHandle handle) {
    return CAPABILITIES.stream()
        .flatMap(name -> capability(handle, name))
        .findFirst()
        .or(() -> capability(handle, "app").map(AppKey::fileName).findFirst())
        .or(() -> capability(handle, "browserName").findFirst());
  }

  private static Stream<String> capability(SessionHandle handle, String name) {
    return Stream.of(handle.granted(), handle.requested())
        .flatMap(all -> Stream.of(all.path(name), all.path("appium:" + name)))
        .flatMap(value -> Json.text(value).stream());
  }

  /** The file name alone, since a download link's query may hold a signature. */
  private static String fileName(String app) {
    String path = app.split("[?#]", 2)[0];
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /**
   * The name of the graph's file. The id is hashed, so that text from an app never reaches a file
   * name.
   */
  String file() {
    return Texts.sha256(id).substring(0, 16) + "-" + Spelling.snake(platform) + GraphFile.SUFFIX;
  }
}
