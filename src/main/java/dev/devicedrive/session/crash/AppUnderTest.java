package dev.devicedrive.session.crash;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.provider.SessionHandle;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a session knows of its app. It is stored, so that a new server can take the session up.
 *
 * @param id empty until it is known
 * @param candidates the apps that become the one under test when they are in front: the one that
 *     the capabilities name, or else the first that was seen and those that the session launched
 */
record AppUnderTest(String id, List<String> candidates, State state) {
  /** What the session may expect of the app. */
  enum State {
    /** It is in front, or under something that it opened. */
    IN_USE,
    /** A step sent it to the background, where the system is free to end it. */
    LEFT,
    /** A step stopped it, or it was never started. */
    STOPPED,
    /** It crashed, and a reply has said so. */
    CRASHED
  }

  /** The app that the capabilities name. A driver adds the id of a build that it was given. */
  static Optional<String> namedIn(SessionHandle handle, Platform device) {
    List<String> names =
        device == Platform.IOS ? List.of("bundleId", "CFBundleIdentifier") : List.of("appPackage");
    return names.stream().flatMap(name -> capability(handle, name)).findFirst();
  }

  static AppUnderTest atStart(SessionHandle handle, Platform device) {
    Optional<String> named = namedIn(handle, device);
    boolean launched =
        named.isPresent() && capability(handle, "autoLaunch").noneMatch("false"::equals);
    return new AppUnderTest(
        named.orElse(""), named.stream().toList(), launched ? State.IN_USE : State.STOPPED);
  }

  static Optional<AppUnderTest> fromJson(JsonNode json) {
    List<String> candidates =
        json.path("candidates").valueStream().flatMap(id -> Json.text(id).stream()).toList();
    return Stream.of(State.values())
        .filter(state -> state.name().equals(json.path("state").asString("")))
        .findFirst()
        .map(state -> new AppUnderTest(json.path("id").asString(""), candidates, state));
  }

  AppUnderTest in(State next) {
    return new AppUnderTest(id, candidates, next);
  }

  AppUnderTest using(String appId) {
    return new AppUnderTest(
        appId,
        Stream.concat(candidates.stream(), Stream.of(appId)).distinct().toList(),
        State.IN_USE);
  }

  private static Stream<String> capability(SessionHandle handle, String name) {
    return Stream.of(handle.granted(), handle.requested())
        .flatMap(all -> Stream.of(all.path(name), all.path("appium:" + name)))
        .flatMap(value -> Json.text(value).stream());
  }
}
