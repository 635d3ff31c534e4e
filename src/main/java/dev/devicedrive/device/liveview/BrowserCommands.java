package dev.devicedrive.device.liveview;

import dev.devicedrive.core.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How each operating system opens a browser. No command here is a shell. */
public enum BrowserCommands {
  MAC,
  WINDOWS,
  LINUX;

  /** From Java's {@code os.name}; any other Unix counts as Linux. */
  public static BrowserCommands named(String osName) {
    String name = osName.toLowerCase(Locale.ROOT);
    if (name.startsWith("mac")) {
      return MAC;
    }
    return name.startsWith("windows") ? WINDOWS : LINUX;
  }

  /** The commands that may run this browser, without the URL, the likeliest first. */
  List<List<String>> commands(BrowserChoice browser, Settings settings) {
    return switch (this) {
      case MAC -> mac(browser, settings);
      case WINDOWS -> windows(browser, settings);
      case LINUX -> linux(browser, settings);
    };
  }

  private static List<List<String>> mac(BrowserChoice browser, Settings settings) {
    List<String> open =
        List.of(settings.program("open").map(Path::toString).orElse("/usr/bin/open"));
    List<String> arguments =
        switch (browser) {
          // Without -n, a Chrome that is already running would not get the arguments.
          case CHROME -> List.of("-n", "-a", "Google Chrome", "--args");
          case SAFARI -> List.of("-a", "Safari");
          case FIREFOX -> List.of("-a", "Firefox");
          case DEFAULT -> List.of();
        };
    return List.of(Stream.concat(open.stream(), arguments.stream()).toList());
  }

  private static List<List<String>> windows(BrowserChoice browser, Settings settings) {
    return switch (browser) {
      case CHROME -> installed(settings, "\\Google\\Chrome\\Application\\chrome.exe");
      case FIREFOX -> installed(settings, "\\Mozilla Firefox\\firefox.exe");
      case SAFARI -> List.of();
      // "start" is part of cmd.exe, which would read the & of a URL as a second command.
      case DEFAULT -> List.of(List.of("rundll32.exe", "url.dll,FileProtocolHandler"));
    };
  }

  private static List<List<String>> linux(BrowserChoice browser, Settings settings) {
    Stream<String> names =
        switch (browser) {
          case CHROME ->
              Stream.of("google-chrome", "google-chrome-stable", "chromium", "chromium-browser");
          case FIREFOX -> Stream.of("firefox", "firefox-esr");
          case SAFARI -> Stream.of();
          case DEFAULT -> Stream.of("xdg-open", "wslview");
        };
    return names
        .flatMap(name -> settings.program(name).stream())
        .map(program -> List.of(program.toString()))
        .toList();
  }

  /** Windows spells the names of its variables in any case. */
  private static List<List<String>> installed(Settings settings, String program) {
    return Stream.of("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")
        .flatMap(name -> settings.environment().keySet().stream().filter(name::equalsIgnoreCase))
        .flatMap(name -> settings.get(name).stream())
        .map(folder -> List.of(folder + program))
        .toList();
  }
}
