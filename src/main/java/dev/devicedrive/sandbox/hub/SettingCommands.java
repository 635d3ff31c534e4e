package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.AppLifecycle;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.app.SystemSettings;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mobile:} commands on settings, the clipboard and files, as a real phone answers them.
 */
final class SettingCommands {
  static final String AGENT = "com.facebook.WebDriverAgentRunner.xctrunner";

  private static final List<String> REQUESTED =
      List.of(
          "android.permission.ACCESS_COARSE_LOCATION",
          SystemSettings.LOCATION,
          "android.permission.CAMERA",
          "android.permission.POST_NOTIFICATIONS",
          "android.permission.READ_CONTACTS",
          "android.permission.READ_MEDIA_IMAGES",
          "android.permission.RECORD_AUDIO");

  private final SimulatedPhone phone;
  private final SystemSettings settings;
  private final boolean ios;
  private final String locale;

  SettingCommands(SimulatedPhone phone, SystemSettings settings, RequestedCapabilities wanted) {
    this.phone = phone;
    this.settings = settings;
    this.ios = phone.screenState().display().isIos();
    this.locale =
        wanted
            .get("language")
            .flatMap(
                language ->
                    wanted.get("locale").map(region -> ios ? region : language + "_" + region))
            .orElse("en_US");
  }

  /** The session's, as in {@code de_DE}. The shop is in English whichever it is. */
  String locale() {
    return locale;
  }

  boolean isDark() {
    return settings.dark;
  }

  Optional<String> file(String path) {
    return Optional.ofNullable(settings.files.get(path));
  }

  @Nullable Object run(String name, Arguments args) {
    // An iPhone gives its clipboard only to the app in front, which is never the driver while the
    // shop is.
    boolean withheld = ios && phone.screenState().front() == AppLifecycle.Front.SHOP;
    return switch (name) {
      case "getClipboard" -> withheld ? "" : settings.clipboard;
      case "setClipboard" ->
          change(
              "setClipboard",
              SimulatedPhone.MASK,
              () ->
                  settings.clipboard =
                      withheld ? settings.clipboard : args.json().path("content").asString(""));
      default -> ios ? onIos(name, args) : onAndroid(name, args);
    };
  }

  private @Nullable Object onAndroid(String name, Arguments args) {
    return switch (name) {
      case "getUiMode" -> settings.dark ? "yes" : "no";
      case "setUiMode" -> setDark(args.text("value").equals("yes"));
      case "getConnectivity" -> new TreeMap<>(settings.connectivity);
      case "setConnectivity" -> {
        settings.connectivity.replaceAll(
            (key, now) -> args.optional(key).map(Boolean::valueOf).orElse(now));
        phone.note("setNetwork", new TreeMap<>(settings.connectivity).toString());
        yield null;
      }
      case "getPermissions" -> permissions(args);
      case "changePermissions" -> {
        args.texts("permissions")
            .forEach(
                one -> phone.permit(one, args.optional("action").orElse("grant").equals("grant")));
        yield null;
      }
      case "pushFile" ->
          change(
              "pushFile",
              args.text("remotePath"),
              () -> settings.files.put(args.text("remotePath"), args.text("payload")));
      case "fingerprint", "networkSpeed" ->
          throw Code.UNKNOWN_ERROR.because(name + " is only available for emulators");
      default -> throw MobileCommands.unknown(name);
    };
  }

  private @Nullable Object onIos(String name, Arguments args) {
    return switch (name) {
      case "getAppearance" -> Map.of("style", settings.dark ? "dark" : "light");
      case "setAppearance" -> setDark(args.text("style").equals("dark"));
      case "getPermission", "setPermission", "sendBiometricMatch", "isBiometricEnrolled" ->
          throw Code.UNKNOWN_ERROR.because(name + " can only be performed on Simulator");
      default -> throw MobileCommands.unknown(name);
    };
  }

  private List<String> permissions(Arguments args) {
    String type = args.optional("type").orElse("requested");
    return REQUESTED.stream()
        .filter(one -> args.optional("appPackage").orElse(Shop.APP_ID).equals(Shop.APP_ID))
        .filter(
            one ->
                type.equals("requested")
                    || settings.granted.contains(one) == type.equals("granted"))
        .toList();
  }

  private @Nullable Object setDark(boolean dark) {
    return change("setAppearance", dark ? "dark" : "light", () -> settings.dark = dark);
  }

  private @Nullable Object change(String kind, String text, Runnable change) {
    phone.note(kind, text);
    change.run();
    return null;
  }
}
