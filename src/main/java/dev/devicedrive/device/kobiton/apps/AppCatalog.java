package dev.devicedrive.device.kobiton.apps;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.KobitonRefusal;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.api.RestClient;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The apps in the store. The route has no filters, so they are applied here. */
public final class AppCatalog {
  private final Cloud cloud;

  public AppCatalog(Cloud cloud) {
    this.cloud = cloud;
  }

  /** The apps that match, most recently uploaded first. Empty text, on either side, matches all. */
  public List<StoreApp> list(String keyword, String platform) {
    String word = keyword.toLowerCase(Locale.ROOT);
    return cloud
        .rest()
        .get("v1/apps")
        .rows("apps", "data")
        .orElseThrow(() -> RestClient.lacks("a list of apps"))
        .stream()
        .flatMap(row -> app(row).stream())
        .filter(app -> app.name().toLowerCase(Locale.ROOT).contains(word))
        .filter(
            app ->
                platform.isEmpty()
                    || app.platformName().isEmpty()
                    || app.platformName().equalsIgnoreCase(platform))
        .sorted(
            Comparator.comparing(
                    (StoreApp app) -> app.newest().map(StoreApp.Version::versionId).orElse(0L))
                .reversed())
        .toList();
  }

  public StoreApp get(long appId) {
    try {
      return app(cloud.rest().get("v1/apps/" + appId).inside("app", "data"))
          .orElseThrow(() -> RestClient.lacks("an app"));
    } catch (KobitonRefusal refusal) {
      throw refusal.status() == 404
          ? new Failure(
              ErrorCode.NOT_FOUND,
              "This account has no app " + appId + ".",
              "Use an appId from listApps; it is not the versionId.")
          : refusal;
    }
  }

  private Optional<StoreApp> app(LenientJson row) {
    List<StoreApp.Version> versions =
        Stream.concat(
                row.at("versions").rows().orElse(List.of()).stream(),
                Stream.of(row.at("latestVersion")))
            .flatMap(version -> version(version).stream())
            .distinct()
            .sorted(Comparator.comparingLong(StoreApp.Version::versionId).reversed())
            .toList();
    String state =
        versions.stream()
            .findFirst()
            .map(StoreApp.Version::state)
            .or(() -> row.text("state"))
            .orElse(null);
    return row.number("id", "appId")
        .map(
            id ->
                new StoreApp(
                    id,
                    row.text("name").orElse(""),
                    row.platform("os", "platform"),
                    state,
                    versions,
                    cloud.simulates(row)));
  }

  private static Optional<StoreApp.Version> version(LenientJson row) {
    return row.number("id", "versionId")
        .map(
            id ->
                new StoreApp.Version(
                    id,
                    row.text("version").orElse(null),
                    row.text("state").orElse(null),
                    row.time("createdAt")
                        .map(at -> at.truncatedTo(ChronoUnit.SECONDS))
                        .orElse(null)));
  }
}
