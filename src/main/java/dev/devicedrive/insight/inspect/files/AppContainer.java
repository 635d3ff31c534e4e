package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * One container of one app on one device.
 *
 * @param appId holds nothing that a shell or a driver's path would give a meaning to
 * @param user Android's user; 0 is the owner
 */
public record AppContainer(String deviceId, String appId, Container container, int user) {
  private static final Pattern APP_ID = Pattern.compile("(?!.*\\.\\.)[A-Za-z0-9][\\w.-]{0,254}");

  /** The places where an app keeps files. */
  public enum Container {
    DOCUMENTS,
    LIBRARY,
    CACHE,
    TMP,
    EXTERNAL_FILES
  }

  public AppContainer {
    if (!APP_ID.matcher(appId).matches()) {
      throw Failure.badInput(
          "The appId is not a package name or bundle id.",
          "Use a packageName from automobile:apps.");
    }
  }

  public static AppContainer of(String deviceId, String appId, String container, Fields query) {
    return new AppContainer(
        deviceId,
        appId,
        new Fields(Json.object().put("container", container))
            .choice("container", Container.class)
            .orElseThrow(() -> Fields.missing("container")),
        query.integer("userId", 0, Integer.MAX_VALUE, 0));
  }

  /** Whether the path names something below a container, and nothing outside it. */
  static boolean holds(String path) {
    return path.length() <= 1_024
        && path.chars().noneMatch(c -> c == '\\' || Character.isISOControl(c))
        && Arrays.stream(path.split("/", -1)).noneMatch(name -> name.matches("\\.{0,2}"));
  }

  Failure lacking(String platform) {
    return Failure.unsupported(
        "%s has no %s container.".formatted(platform, Spelling.camel(container)),
        "Use documents, cache or tmp.");
  }
}
