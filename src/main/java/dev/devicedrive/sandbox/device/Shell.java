package dev.devicedrive.sandbox.device;

import dev.devicedrive.sandbox.app.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A few commands of Android's shell, answered from made-up data. No process is ever started. */
public record Shell(FrameStats frames, String locale) {
  private static final String SYNTAX = ";|&<>()$`*?\n";

  public String run(String line) {
    List<String> words = words(line);
    if (words.isEmpty()) {
      return "";
    }
    List<String> args = words.subList(1, words.size());
    return switch (words.get(0)) {
      case "pm" -> packageManager(args);
      case "settings" -> setting(args);
      case "getprop" -> property(args);
      case "dumpsys" -> dumpsys(args);
      case "run-as" -> runAs(args);
      default -> new FileCommands("").run(words);
    };
  }

  /** Splits a line as sh does. Syntax that would do more than name one command is refused. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean begun = false;
    char quote = 0;
    int next = 0;
    while (next < line.length()) {
      char c = line.charAt(next++);
      if (c == '\\' && quote != '\'' && next < line.length()) {
        word.append(line.charAt(next++));
      } else if (quote != 0 ? c == quote : c == '\'' || c == '"') {
        quote = quote == 0 ? c : 0;
        begun = true;
      } else if (quote == 0 ? SYNTAX.indexOf(c) >= 0 : quote == '"' && (c == '$' || c == '`')) {
        throw new DeviceFault("sh: the simulated shell does not support an unquoted '" + c + "'");
      } else if (quote != 0 || c != ' ') {
        word.append(c);
      } else if (begun || !word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
        begun = false;
      }
    }
    if (quote != 0) {
      throw new DeviceFault("sh: no closing quote");
    }
    if (begun || !word.isEmpty()) {
      words.add(word.toString());
    }
    return words;
  }

  static String lines(Stream<String> lines) {
    return lines.map(line -> line + "\n").collect(Collectors.joining());
  }

  private static String packageManager(List<String> args) {
    if (startsWith(args, "list", "users")) {
      return "Users:\n\tUserInfo{0:Owner:c13} running\n";
    }
    if (!startsWith(args, "list", "packages")) {
      throw new DeviceFault("pm: the simulated shell has only 'list packages' and 'list users'");
    }
    int user = args.indexOf("--user") + 1;
    if (user > 0 && user < args.size() && !args.get(user).equals("0")) {
      throw new DeviceFault("Error: user " + args.get(user) + " does not exist");
    }
    String suffix = args.contains("--show-versioncode") ? " versionCode:1" : "";
    return lines(
        Stream.concat(
                DeviceFacts.USER_PACKAGES.stream().filter(name -> !args.contains("-s")),
                DeviceFacts.SYSTEM_PACKAGES.stream().filter(name -> !args.contains("-3")))
            .map(name -> "package:" + name + suffix));
  }

  private String setting(List<String> args) {
    if (args.size() != 3 || !startsWith(args, "get")) {
      throw new DeviceFault("settings: the simulated shell has only 'get NAMESPACE KEY'");
    }
    return DeviceFacts.settings(locale).getOrDefault(args.get(1) + " " + args.get(2), "null")
        + "\n";
  }

  private String property(List<String> args) {
    return args.isEmpty()
        ? lines(
            new TreeMap<>(DeviceFacts.properties(locale))
                .entrySet().stream().map(p -> "[" + p.getKey() + "]: [" + p.getValue() + "]"))
        : DeviceFacts.properties(locale).getOrDefault(args.get(0), "") + "\n";
  }

  private String dumpsys(List<String> args) {
    if (startsWith(args, "activity", "recents")) {
      return lines(
          Stream.of(
              "ACTIVITY MANAGER RECENT TASKS (dumpsys activity recents)",
              "  * Recent #0: Task{#1 type=standard}",
              "    mActivityComponent=" + Shop.APP_ID + "/.MainActivity"));
    }
    if (args.size() < 2 || !startsWith(args, "gfxinfo")) {
      throw new DeviceFault(
          "dumpsys: the simulated shell has only 'gfxinfo PACKAGE' and 'activity recents'");
    }
    if (!args.get(1).equals(Shop.APP_ID)) {
      return "No process found for: " + args.get(1) + "\n";
    }
    String report = frames.report(args.contains("framestats"));
    if (args.contains("reset")) {
      frames.reset();
    }
    return report;
  }

  private static String runAs(List<String> args) {
    if (args.size() < 2) {
      throw new DeviceFault("run-as: usage: run-as <package-name> <command> [<args>]");
    }
    String name = args.get(0);
    if (!name.equals(Shop.APP_ID)) {
      boolean known =
          DeviceFacts.USER_PACKAGES.contains(name) || DeviceFacts.SYSTEM_PACKAGES.contains(name);
      throw new DeviceFault(
          (known ? "run-as: package not debuggable: " : "run-as: unknown package: ") + name);
    }
    int command = startsWith(args, name, "--user", "0") && args.size() > 3 ? 3 : 1;
    return new FileCommands(DeviceFiles.PRIVATE).run(args.subList(command, args.size()));
  }

  private static boolean startsWith(List<String> args, String... first) {
    return args.size() >= first.length && args.subList(0, first.length).equals(List.of(first));
  }
}
