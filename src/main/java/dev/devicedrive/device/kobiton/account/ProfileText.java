package dev.devicedrive.device.kobiton.account;

import dev.devicedrive.core.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a credentials file, which people write as INI or as a shell script. */
final class ProfileText {
  static final String DEFAULT_PROFILE = "default";
  static final String USER = "KOBITON_USER";
  static final String KEY = "KOBITON_API_KEY";
  static final String PORTAL = "KOBITON_PORTAL";

  /** Names that Kobiton's samples use for the same things. */
  static final Map<String, String> OTHER_NAMES =
      Map.of(USER, "KOBITON_USERNAME", KEY, "KOBITON_APIKEY");

  private static final List<String> NAMES = List.of(USER, KEY, PORTAL);
  private static final Pattern HEADER =
      Pattern.compile("\\[\\s*(?:profile\\s+)?\"?([^\\]\"]+?)\"?\\s*]\\s*(?:[#;].*)?");
  private static final Pattern SETTING =
      Pattern.compile("(?i)(?:export\\s+|set\\s+|\\$env:)?([a-z_][\\w.-]*)\\s*[=:](.*)");
  private static final Pattern QUOTED =
      Pattern.compile("(?:[\"“”](.*?)[\"“”]|['‘’](.*?)['‘’])\\s*(?:[#;].*)?");

  /** Lines before any header belong to the default profile. */
  private final List<Line> lines = new ArrayList<>();

  enum Kind {
    COMMENT,
    HEADER,
    SETTING,
    BROKEN
  }

  /** For a broken line, {@code value} says what is wrong, and never quotes the line. */
  record Line(int number, String raw, String profile, Kind kind, String name, String value) {}

  ProfileText(String text) {
    String profile = DEFAULT_PROFILE;
    for (String raw : text.lines().toList()) {
      Line line = read(lines.size() + 1, raw, profile);
      profile = line.profile();
      lines.add(line);
    }
  }

  List<String> profiles() {
    return lines.stream()
        .filter(line -> line.kind() != Kind.COMMENT)
        .map(Line::profile)
        .distinct()
        .toList();
  }

  /** The API keys of all profiles. */
  List<String> keys() {
    return lines.stream().filter(line -> line.name().equals(KEY)).map(Line::value).toList();
  }

  List<Line> of(String profile) {
    return lines.stream()
        .filter(line -> line.kind() != Kind.COMMENT && line.profile().equalsIgnoreCase(profile))
        .toList();
  }

  /** The last line that sets this name, which wins as it would in a shell. */
  Optional<Line> setting(String profile, String name) {
    return of(profile).stream().filter(line -> line.name().equals(name)).reduce((a, b) -> b);
  }

  /** The text with this profile set anew, and all other profiles and comments kept. */
  String with(String profile, Account account) {
    List<String> block =
        List.of(
            "[" + profile + "]",
            USER + "=" + account.user(),
            KEY + "=" + account.key(),
            PORTAL + "=" + account.address());
    List<Line> old = of(profile);
    List<String> text = new ArrayList<>();
    for (Line line : lines) {
      if (old.indexOf(line) == 0) {
        text.addAll(block);
      }
      if (!old.contains(line)) {
        text.add(line.raw());
      } else if (line.kind() == Kind.BROKEN) {
        text.add("# " + line.raw());
      } else if (line.kind() == Kind.SETTING && !NAMES.contains(line.name())) {
        text.add(line.raw());
      } else if (line.kind() == Kind.HEADER && old.indexOf(line) > 0) {
        text.add(line.raw());
      }
    }
    if (old.isEmpty()) {
      if (!text.isEmpty()) {
        text.add("");
      }
      text.addAll(block);
    }
    return String.join("\n", text) + "\n";
  }

  /** Drops the invisible characters that come along when text is copied from a web page. */
  static String plain(String text) {
    return text.replaceAll("\\p{Cf}|\\x1a", "").replaceAll("\\h", " ").strip();
  }

  private static Line read(int number, String raw, String profile) {
    String text = plain(raw);
    if (text.isEmpty() || text.startsWith("#") || text.startsWith(";")) {
      return new Line(number, raw, profile, Kind.COMMENT, "", "");
    }
    Matcher header = HEADER.matcher(text);
    if (header.matches()) {
      return new Line(number, raw, header.group(1), Kind.HEADER, "", "");
    }
    Matcher setting = SETTING.matcher(text);
    if (!setting.matches()) {
      return new Line(number, raw, profile, Kind.BROKEN, "", "it is not NAME=value or [profile]");
    }
    String name = canonical(setting.group(1));
    String meant = Spelling.nearest(name, NAMES);
    if (!name.equals(meant) && Spelling.similarity(name, meant) > 0.9) {
      return new Line(number, raw, profile, Kind.BROKEN, "", "the name should be " + meant);
    }
    return unquoted(setting.group(2).strip())
        .map(value -> new Line(number, raw, profile, Kind.SETTING, name, value))
        .orElseGet(() -> new Line(number, raw, profile, Kind.BROKEN, "", "a quote is not closed"));
  }

  private static String canonical(String written) {
    String name = written.toUpperCase(Locale.ROOT);
    return NAMES.stream()
        .filter(known -> name.equals(OTHER_NAMES.get(known)))
        .findFirst()
        .orElse(name);
  }

  private static Optional<String> unquoted(String value) {
    Matcher quoted = QUOTED.matcher(value);
    if (quoted.matches()) {
      return Optional.of((quoted.group(1) != null ? quoted.group(1) : quoted.group(2)).strip());
    }
    return value.matches("[\"“”'‘’].*")
        ? Optional.empty()
        : Optional.of(value.replaceFirst("(^|\\s+)[#;](\\s.*)?$|\\s+[#;].*|;$", ""));
  }
}
