package dev.devicedrive.device.kobiton.account;

import static dev.devicedrive.device.kobiton.account.ProfileText.KEY;
import static dev.devicedrive.device.kobiton.account.ProfileText.PORTAL;
import static dev.devicedrive.device.kobiton.account.ProfileText.USER;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.device.kobiton.account.ProfileText.Kind;
import dev.devicedrive.device.kobiton.account.ProfileText.Line;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * Finds the account in the environment or the profile file. The file is read on each use, so that
 * {@code setup} takes effect in a running server. No message repeats a value.
 */
public final class Credentials {
  private static final int FILE_BYTES = 1 << 20;
  private static final String RUN_SETUP = "run `device-drive setup` in a terminal.";

  private final Settings settings;
  private final Redactor redactor;

  public Credentials(Settings settings, Redactor redactor) {
    this.settings = settings;
    this.redactor = redactor;
    variable(KEY).ifPresent(redactor::add);
  }

  /** Whether the user has given any credentials, valid or not. */
  public boolean configured() {
    return inEnvironment() || variable(KEY).isPresent() || !isAbsent(file());
  }

  /** Whether the environment names the user, so that the file is not read. */
  public boolean inEnvironment() {
    return variable(USER).isPresent();
  }

  public Path file() {
    return settings
        .get("KOBITON_CREDENTIALS_FILE")
        .map(
            name ->
                name.startsWith("~/")
                    ? settings.home().resolve(name.substring(2))
                    : settings.currentFolder().resolve(name))
        .orElseGet(() -> settings.home().resolve(".kobiton").resolve(".credentials"));
  }

  public String profile() {
    return settings.get("KOBITON_PROFILE").orElse(ProfileText.DEFAULT_PROFILE);
  }

  /** The account; {@code NO_CREDENTIALS} where there is none or it is broken. */
  public Account account() {
    if (!configured()) {
      throw new Failure(
          ErrorCode.NO_CREDENTIALS,
          "Kobiton is not configured: %s is not set and there is no %s.".formatted(USER, file()),
          "Ask the user to " + RUN_SETUP);
    }
    return (inEnvironment() || isAbsent(file()) ? fromEnvironment() : fromFile())
        .hiddenBy(redactor);
  }

  /** The API address that is in force, to offer when the user sets the profile anew. */
  public String address() {
    return variable(PORTAL)
        .or(() -> text().setting(profile(), PORTAL).map(Line::value))
        .flatMap(Account::apiBase)
        .map(base -> new Account("", "", base).address())
        .orElse(Account.PUBLIC_API);
  }

  /** An account from what a user typed or pasted. */
  public Account typed(String user, String key, String address) {
    String name = ProfileText.plain(user);
    String secret = ProfileText.plain(key);
    redactor.add(secret);
    if (!name.matches("[^\\s:\"']+") || !secret.matches("[^\\s\"']+")) {
      throw Failure.badInput(
          "The user name and the API key must each be one word, with no quotes.",
          "Copy both from the Kobiton portal's settings, and try again.");
    }
    HttpUrl base = base(ProfileText.plain(address), "The address");
    return new Account(name, secret, base).hiddenBy(redactor);
  }

  /** Sets the profile, in a file that only its owner can read. */
  public void save(Account account) {
    String text = text().with(profile(), account);
    try {
      Path target = isAbsent(file()) ? file().toAbsolutePath() : file().toRealPath();
      Path folder = Files.createDirectories(target.resolveSibling(""));
      // A temporary file has mode 0600 from its first moment.
      Path draft = Files.createTempFile(folder, ".credentials", ".tmp");
      try {
        Files.move(Files.writeString(draft, text), target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw fileFailure("write", e);
    }
  }

  private Account fromEnvironment() {
    return new Account(
        variable(USER).orElseThrow(() -> halfSet(KEY, USER)),
        variable(KEY).orElseThrow(() -> halfSet(USER, KEY)),
        base(variable(PORTAL).orElse(Account.PUBLIC_API), PORTAL));
  }

  private Account fromFile() {
    ProfileText text = text();
    List<Line> lines = text.of(profile());
    if (lines.isEmpty()) {
      throw noProfile(text.profiles());
    }
    for (Line line : lines) {
      if (line.kind() == Kind.BROKEN) {
        throw broken(line, line.value());
      }
    }
    Optional<Line> portal = text.setting(profile(), PORTAL).filter(l -> !l.value().isEmpty());
    HttpUrl base =
        variable(PORTAL)
            .map(address -> base(address, PORTAL))
            .or(() -> portal.map(line -> base(line.value(), place(line) + ": " + PORTAL)))
            .orElseGet(() -> HttpUrl.get(Account.PUBLIC_API));
    return new Account(required(text, USER), required(text, KEY), base);
  }

  private String required(ProfileText text, String name) {
    Line line =
        text.setting(profile(), name)
            .orElseThrow(
                () ->
                    broken(
                        text.of(profile()).get(0), "the profile that starts here has no " + name));
    if (!line.value().matches("\\S+")) {
      throw broken(line, name + (line.value().isEmpty() ? " is empty" : " has a space in it"));
    }
    return line.value();
  }

  private ProfileText text() {
    if (isAbsent(file())) {
      return new ProfileText("");
    }
    try (InputStream in = Files.newInputStream(file())) {
      byte[] bytes = in.readNBytes(FILE_BYTES);
      if (bytes.length == FILE_BYTES) {
        throw new IOException("it is too large to be a credentials file");
      }
      ProfileText text =
          new ProfileText(
              Texts.decodeFile(bytes)
                  .orElseThrow(() -> Texts.notUtf8(ErrorCode.NO_CREDENTIALS, file())));
      text.keys().forEach(redactor::add);
      return text;
    } catch (IOException e) {
      throw fileFailure("read", e);
    }
  }

  /** A file that we have no permission to check counts as present. */
  private static boolean isAbsent(Path file) {
    return Files.notExists(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling(""));
  }

  private Optional<String> variable(String name) {
    return settings
        .get(name)
        .or(() -> settings.get(ProfileText.OTHER_NAMES.getOrDefault(name, name)));
  }

  private static HttpUrl base(String address, String what) {
    return Account.apiBase(address)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NO_CREDENTIALS,
                    what + " is not an http or https address.",
                    "Write it like " + Account.PUBLIC_API + "."));
  }

  private String place(Line line) {
    return file() + ", line " + line.number();
  }

  private Failure broken(Line line, String why) {
    return new Failure(
        ErrorCode.NO_CREDENTIALS,
        place(line) + ": " + why + ".",
        "Ask the user to correct that line, or to " + RUN_SETUP);
  }

  private Failure noProfile(List<String> profiles) {
    return new Failure(
        ErrorCode.NO_CREDENTIALS,
        profiles.isEmpty()
            ? file() + " holds no settings."
            : "%s has no profile %s; it has %s."
                .formatted(
                    file(), Json.quote(profile()), Texts.shorten(String.join(", ", profiles), 200)),
        "Ask the user to name one in KOBITON_PROFILE, or to " + RUN_SETUP);
  }

  private static Failure halfSet(String set, String missing) {
    return new Failure(
        ErrorCode.NO_CREDENTIALS,
        "%s is set in the environment but %s is not.".formatted(set, missing),
        "Set both or neither, then restart the server.");
  }

  private Failure fileFailure(String verb, IOException cause) {
    return new Failure(
        ErrorCode.NO_CREDENTIALS,
        AtomicFiles.failure(verb, file(), cause).getMessage(),
        "Correct its permissions, or name another file in KOBITON_CREDENTIALS_FILE.",
        cause);
  }
}
