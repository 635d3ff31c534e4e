package dev.devicedrive.core;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The process's environment and starting folder. Nothing else reads {@code System.getenv}. */
public record Settings(Map<String, String> environment, Path currentFolder) {
  public static final String SECRET_PREFIX = "DEVICE_DRIVE_SECRET_";

  /**
   * An unexpanded reference such as {@code $NAME}. An MCP host passes one when its manifest
   * forwards a variable that the user never set.
   */
  private static final Pattern UNEXPANDED = Pattern.compile("\\$\\{?[A-Z_][A-Z0-9_]*}?");

  public Settings {
    environment = Map.copyOf(environment);
  }

  public static Settings ofProcess() {
    return new Settings(System.getenv(), Path.of("").toAbsolutePath());
  }

  /** A variable's trimmed value; a blank one counts as unset. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty() && !UNEXPANDED.matcher(value).matches());
  }

  /** A variable that holds a whole number of at least {@code least}. */
  public int number(String name, int least, int fallback) {
    Optional<String> text = get(name);
    if (text.isEmpty()) {
      return fallback;
    }
    if (!text.get().matches("\\d{1,9}") || Integer.parseInt(text.get()) < least) {
      throw Failure.badInput(
          "%s is %s, not a whole number of %d or more."
              .formatted(name, Json.quote(text.get()), least),
          "Correct or unset it, then restart the server.");
    }
    return Integer.parseInt(text.get());
  }

  /**
   * The user's home. Java's {@code user.home} ignores {@code HOME}, which users expect to count.
   */
  public Path home() {
    return Path.of(
        get("HOME").or(() -> get("USERPROFILE")).orElse(System.getProperty("user.home")));
  }

  /** The values that steps may type, untrimmed, by their names without the prefix. */
  public Map<String, String> secrets() {
    return environment.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(SECRET_PREFIX) && !entry.getValue().isEmpty())
        .collect(
            Collectors.toUnmodifiableMap(
                entry -> entry.getKey().substring(SECRET_PREFIX.length()), Map.Entry::getValue));
  }

  /** Finds a program on {@code PATH}. */
  public Optional<Path> program(String name) {
    for (String folder :
        get("PATH").or(() -> get("Path")).orElse("").split(File.pathSeparator, -1)) {
      for (String file : List.of(name, name + ".exe")) {
        try {
          Path candidate = Path.of(folder, file);
          if (!folder.isEmpty()
              && Files.isRegularFile(candidate)
              && Files.isExecutable(candidate)) {
            return Optional.of(candidate);
          }
        } catch (InvalidPathException e) {
          break;
        }
      }
    }
    return Optional.empty();
  }

  /** Leaves the environment out, since it holds keys. */
  @Override
  public String toString() {
    return "Settings[" + currentFolder + "]";
  }
}
