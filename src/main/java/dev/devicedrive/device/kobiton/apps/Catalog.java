package dev.devicedrive.device.kobiton.apps;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.Loose;
import dev.devicedrive.device.kobiton.api.Refusal;
import dev.devicedrive.device.kobiton.api.Rest;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The apps in the store. The route has no filters, so they are applied here. */
public final class Catalog {
  private final Cloud cloud;

  public Catalog(Cloud cloud) {
    this.cloud = cloud;
  }

  /** The apps that match, most recently uploaded first. Empty text, on either side, matches all. */
  public List<App> list(String keyword, String platform) {
    String word = keyword.toLowerCase(Locale.ROOT);
    return cloud
        .rest()
        .get("v1/apps")
        .rows("apps", "data")
        .orElseThrow(() -> Rest.lacks("a list of apps"))
        .stream()
        .flatMap(row -> app(row).stream())
        .filter(app -> app.name().toLowerCase(Locale.ROOT).contains(word))
        .filter(
            app ->
                platform.isEmpty()
                    || app.platformName().isEmpty()
                    || app.platformName().equalsIgnoreCase(platform))
        .sorted(
            Comparator.comparing((App app) -> app.newest().map(App.Version::versionId).orElse(0L))
                .reversed())
        .toList();
  }

  public App get(long appId) {
    try {
      return app(cloud.rest().get("v1/apps/" + appId).inside("app", "data"))
          .orElseThrow(() -> Rest.lacks("an app"));
    } catch (Refusal refusal) {
      throw refusal.status() == 404
          ? new Failure(
              ErrorCode.NOT_FOUND,
              "This account has no app " + appId + ".",
              "Use an appId from listApps; it is not the versionId.")
          : refusal;
    }
  }

  private Optional<App> app(Loose row) {
    List<App.Version> versions =
        Stream.concat(
                row.at("versions").rows().orElse(List.of()).stream(),
                Stream.of(row.at("latestVersion")))
            .flatMap(version -> version(version).stream())
            .distinct()
            .sorted(Comparator.comparingLong(App.Version::versionId).reversed())
            .toList();
    String state =
        versions.stream()
            .findFirst()
            .map(App.Version::state)
            .or(() -> row.text("state"))
            .orElse(null);
    return row.number("id", "appId")
        .map(
            id ->
                new App(
                    id,
                    row.text("name").orElse(""),
                    row.platform("os", "platform"),
                    state,
                    versions,
                    cloud.simulates(row)));
  }

  private static Optional<App.Version> version(Loose row) {
    return row.number("id", "versionId")
        .map(
            id ->
                new App.Version(
                    id,
                    row.text("version").orElse(null),
                    row.text("state").orElse(null),
                    row.time("createdAt")
                        .map(at -> at.truncatedTo(ChronoUnit.SECONDS))
                        .orElse(null)));
  }
}
