package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Apps and their versions, from the upload slot to the end of parsing. */
public final class AppStore {
  private static final Pattern REFERENCE = Pattern.compile("kobiton-store:(v?)(\\d{1,18})");
  private static final List<String> BUILT_IN =
      List.of("Trail Shop", "Trail Shop (changed controls)", "Trail Shop (broken checkout)");

  /** A version of an app. One with no platform is built in, and runs on every phone. */
  record Version(
      long id, long appId, String name, @Nullable Platform platform, int build, Instant created) {}

  /** Where one file is to be put. */
  record Slot(long id, String filename, @Nullable Long appId, @Nullable Upload upload) {
    String appPath() {
      return "users/1/apps/" + id + "-" + filename.replaceAll("[^\\w.-]", "_");
    }
  }

  private final Duration parse;
  private final Time time;
  private final LongSupplier ids;
  private final EventLog log;
  private final Map<Long, Slot> slots = new HashMap<>();
  private final List<Version> versions = new ArrayList<>();

  AppStore(Duration parse, Time time, LongSupplier ids, EventLog log) {
    this.parse = parse;
    this.time = time;
    this.ids = ids;
    this.log = log;
    Instant parsed = time.now().minus(parse);
    for (int build = 1; build <= BUILT_IN.size(); build++) {
      versions.add(new Version(build, build, BUILT_IN.get(build - 1), null, build, parsed));
    }
  }

  synchronized Slot newSlot(String filename, @Nullable Long appId) {
    if (!filename.toLowerCase(Locale.ROOT).matches("(?s).+\\.(apk|aab|ipa|zip)")) {
      throw new RejectedRequest(400, "file_name must end with .apk, .aab, .ipa or .zip");
    }
    if (appId != null) {
      versionsOf(appId);
    }
    Slot slot = new Slot(ids.getAsLong(), filename, appId, null);
    slots.put(slot.id(), slot);
    return slot;
  }

  synchronized Optional<Slot> slot(long id) {
    return Optional.ofNullable(slots.get(id));
  }

  synchronized void fill(Slot slot, Upload upload) {
    slots.put(slot.id(), new Slot(slot.id(), slot.filename(), slot.appId(), upload));
    log.add(new Event.Uploaded(slot.filename(), upload.bytes()));
  }

  /** Makes a version of an uploaded file. Confirming twice makes two. */
  synchronized Version confirm(String appPath) {
    for (Slot slot : slots.values()) {
      Upload upload = slot.upload();
      if (upload != null && slot.appPath().equals(appPath)) {
        long appId = Optional.ofNullable(slot.appId()).orElseGet(ids::getAsLong);
        Platform platform = Upload.platform(slot.filename());
        Version version =
            new Version(
                ids.getAsLong(), appId, slot.filename(), platform, upload.build(), time.now());
        versions.add(version);
        return version;
      }
    }
    throw new RejectedRequest(400, "No file has been uploaded to that app_path");
  }

  synchronized List<Long> appIds() {
    return versions.stream().map(Version::appId).distinct().toList();
  }

  /** An app's versions, oldest first. */
  synchronized List<Version> versionsOf(long appId) {
    List<Version> found = versions.stream().filter(version -> version.appId() == appId).toList();
    if (found.isEmpty()) {
      throw new RejectedRequest(404, "App " + appId + " not found");
    }
    return found;
  }

  synchronized Version version(long id) {
    return versions.stream()
        .filter(version -> version.id() == id)
        .findFirst()
        .orElseThrow(() -> new RejectedRequest(404, "App version " + id + " not found"));
  }

  String state(Version version) {
    if (time.now().isBefore(version.created().plus(parse))) {
      return "PARSING";
    }
    return version.build() == Upload.UNPARSABLE ? "FAILURE_PARSING" : "OK";
  }

  /** The build that an {@code app} capability installs. A URL is never fetched: it is build 1. */
  public int buildFor(String app, Platform platform) {
    if (app.isEmpty() || app.matches("(?is)https?://.+")) {
      return 1;
    }
    Version version = resolve(app);
    String state = state(version);
    if (state.equals("PARSING")) {
      throw new RejectedRequest(400, "The app " + app + " is still being parsed (state PARSING)");
    }
    if (!state.equals("OK")) {
      throw new RejectedRequest(
          400, "The app " + app + " cannot be installed (state " + state + ")");
    }
    if (version.platform() != null && version.platform() != platform) {
      throw new RejectedRequest(400, "The app " + app + " does not match the device's platform");
    }
    return version.build();
  }

  private Version resolve(String app) {
    Matcher reference = REFERENCE.matcher(app);
    if (!reference.matches()) {
      throw new RejectedRequest(
          400, "The app capability must be a kobiton-store reference or a URL");
    }
    long id = Long.parseLong(reference.group(2));
    if (!reference.group(1).isEmpty()) {
      return version(id);
    }
    List<Version> all = versionsOf(id);
    return all.get(all.size() - 1);
  }
}
