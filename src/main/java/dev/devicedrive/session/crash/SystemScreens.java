package dev.devicedrive.session.crash;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the phone's own screens from an app's by ids, which are the same in every language. */
public final class SystemScreens {
  /** The start of the button ids in Android's dialogs for a crashed or a frozen app. */
  public static final String ERROR_BUTTON = "aerr_";

  /** The ids of the apps that show a phone's home screen. */
  public static final Pattern HOME =
      Pattern.compile(
          "com\\.apple\\.springboard|com\\.(miui|sonyericsson|lge)\\.home|.*launcher\\d*(\\..*)?");

  /** The ids of the parts of a phone that show prompts and sheets over an app. */
  public static final Pattern PROMPTS =
      Pattern.compile(
          "android|.*\\.(systemui|permissioncontroller|packageinstaller|intentresolver)");

  private SystemScreens() {}

  static boolean isSystemApp(String appId) {
    return HOME.matcher(appId).matches() || PROMPTS.matcher(appId).matches();
  }

  /** On iOS the home screen's app also shows the system's alerts. */
  static boolean isHome(Screen screen) {
    return HOME.matcher(screen.app()).matches() && screen.showing(Role.DIALOG).findAny().isEmpty();
  }

  /** What Android's dialog for a crashed or a frozen app reports, if the screen is one. */
  static Optional<Crash> errorDialog(Screen screen, String appId) {
    List<String> buttons =
        screen.elements().stream()
            .map(Element::id)
            .filter(id -> id.startsWith(ERROR_BUTTON))
            .toList();
    if (screen.platform() != Platform.ANDROID || buttons.isEmpty()) {
      return Optional.empty();
    }
    boolean frozen = buttons.contains(ERROR_BUTTON + "wait");
    return Optional.of(
        new Crash(frozen ? Crash.Sign.NOT_RESPONDING_DIALOG : Crash.Sign.CRASH_DIALOG, appId));
  }
}
