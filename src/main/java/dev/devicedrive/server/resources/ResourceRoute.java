package dev.devicedrive.server.resources;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.server.mcp.Resource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The resources, each with the form of its URI's path. */
enum ResourceRoute {
  GRAPH(
      "navigation/graph",
      "appId",
      "The screens of an app and the steps between them; goTo travels it."),
  BOOTED(
      "devices/booted",
      "offset",
      "Online devices with counts, pool status and sessions. Starts nothing."),
  BOOTED_ON("devices/booted/{platform}", "offset", "The booted devices of android or ios."),
  APPS(
      "apps",
      "deviceId,platform,search,type,profile,offset",
      "The apps on a local device, or one with an open session. deviceId (the udid) is required; type is user, system or all."),
  FILES(
      "devices/{deviceId}/apps/{appId}/files/{container}",
      "userId,offset",
      "The files of an app's documents, library, cache, tmp or externalFiles. Needs a local device or an open session."),
  FILE(
      "devices/{deviceId}/apps/{appId}/files/{container}/{path}",
      "userId",
      "One of those files, as text if it is UTF-8, else as a blob."),
  LOCALIZATION(
      "devices/{deviceId}/localization",
      "",
      "Locale, time zone, text direction, time format and calendar. Needs a local device or an open session."),
  TIMINGS(
      "test-timings",
      "lookbackDays,limit,offset,minSamples,orderBy,orderDirection,testClass,testMethod,deviceId,deviceName,"
          + "devicePlatform,deviceType,appVersion,gitCommit,targetSdk,jdkVersion,jvmTarget,gradleVersion,isCi,sessionUuid",
      "Durations and pass rates of replayed tests."),
  PERFORMANCE(
      "performance-results",
      "startTime,endTime,limit,offset,deviceId,deviceSessionUuid",
      "Frame rate, dropped frames and render times from measureScroll steps, newest first.");

  private final String path;
  private final String keys;
  private final String description;

  ResourceRoute(String path, String keys, String description) {
    this.path = path;
    this.keys = keys;
    this.description = description;
  }

  static Optional<ResourceRoute> of(ResourceUri uri) {
    return Arrays.stream(values()).filter(route -> route.fits(uri.segments())).findFirst();
  }

  /** The query, with any key that this resource does not know refused. */
  Fields query(ResourceUri uri) {
    if (keys.isEmpty() && uri.hasQuery()) {
      throw Failure.badInput("This resource takes no query.", "Remove it.");
    }
    return uri.query().only(List.of(keys.split(",", -1)));
  }

  /**
   * Its entries in the lists: the plain URI if that can be read, and a template if it has
   * variables.
   */
  Stream<Resource> listed() {
    String uri = ResourceUri.SCHEME + path;
    String name = Spelling.snake(this).replace('_', '-');
    if (this == FILE) {
      return Stream.of(new Resource(uri, name, description, ResourceRouter.BINARY));
    }
    Resource bare = Resource.json(uri, name, description);
    if (path.startsWith("devices/")) {
      return Stream.of(bare);
    }
    Resource queried = Resource.json(uri + "{?" + keys + "}", name + "-query", description);
    return this == APPS ? Stream.of(queried) : Stream.of(bare, queried);
  }

  private boolean fits(List<String> segments) {
    String[] form = path.split("/", -1);
    return (this == FILE ? segments.size() >= form.length : segments.size() == form.length)
        && IntStream.range(0, form.length)
            .allMatch(i -> form[i].startsWith("{") || form[i].equals(segments.get(i)));
  }
}
