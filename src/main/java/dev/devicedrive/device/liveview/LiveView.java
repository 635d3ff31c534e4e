package dev.devicedrive.device.liveview;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.CapabilityNames;
import dev.devicedrive.device.provider.SessionHandle;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Shows a page in the chosen browser, or failing that in the default one. */
public final class LiveView {
  /**
   * How long to watch a launched browser. One that cannot start exits at once; one that is still
   * running is taken to have opened its window.
   */
  private static final long LAUNCH_WATCH_MILLIS = 1500;

  private final Settings settings;
  private final BrowserCommands desktop;
  private final Predicate<List<String>> launcher;

  /** {@code launcher} runs a command, and tells whether it worked. */
  public LiveView(Settings settings, BrowserCommands desktop, Predicate<List<String>> launcher) {
    this.settings = settings;
    this.desktop = desktop;
    this.launcher = launcher;
  }

  public static LiveView onThisMachine(Settings settings) {
    return new LiveView(
        settings,
        BrowserCommands.named(System.getProperty("os.name")),
        command -> run(settings, command));
  }

  /** Opens the live view of a session, if it has one. */
  public void open(SessionHandle handle) {
    boolean landscape =
        Stream.of(handle.requested(), handle.granted())
            .flatMap(capabilities -> capabilities.propertyStream())
            .filter(each -> CapabilityNames.bare(each.getKey()).matches("(deviceO|o)rientation"))
            .anyMatch(each -> each.getValue().asString("").equalsIgnoreCase("landscape"));
    if (handle.liveViewUrl() != null) {
      open(handle.liveViewUrl(), handle.device().deviceName(), landscape);
    }
  }

  /**
   * Opens a window sized for the device.
   *
   * @throws Failure {@code BAD_INPUT} for the URL, {@code UNSUPPORTED} where no browser opens
   */
  public void open(String url, String deviceName, boolean landscape) {
    String address = checked(url);
    WindowSize size = WindowSize.of(deviceName, landscape);
    BrowserChoice chosen = BrowserChoice.chosen(settings).orElse(BrowserChoice.DEFAULT);
    for (BrowserChoice browser : Stream.of(chosen, BrowserChoice.DEFAULT).distinct().toList()) {
      for (List<String> start : desktop.commands(browser, settings)) {
        List<String> command = new ArrayList<>(start);
        command.addAll(
            browser == BrowserChoice.CHROME
                ? List.of("--app=" + address, "--window-size=" + size.width() + "," + size.height())
                : List.of(address));
        if (launcher.test(command)) {
          return;
        }
      }
    }
    throw Failure.unsupported(
        "No browser could be opened.", "Open %s yourself.".formatted(address));
  }

  /** The URL with spaces and quotes escaped, so that it is one argument on Windows too. */
  private static String checked(String url) {
    HttpUrl parsed = url.strip().matches("(?is)https?://.*") ? HttpUrl.parse(url) : null;
    if (parsed == null || !parsed.username().isEmpty() || !parsed.password().isEmpty()) {
      throw Failure.badInput(
          "The live view opens only http and https URLs, without a user name or key in them.",
          "Pass the liveViewUrl of a session.");
    }
    return parsed.uri().toASCIIString();
  }

  private static boolean run(Settings settings, List<String> command) {
    try {
      Process browser = ChildProcess.start(settings, command, Map.of(), Redirect.DISCARD);
      return !browser.waitFor(LAUNCH_WATCH_MILLIS, TimeUnit.MILLISECONDS)
          || browser.exitValue() == 0;
    } catch (IOException notInstalled) {
      return false;
    } catch (InterruptedException e) {
      throw new Cancelled();
    }
  }
}
