package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a phone's settings were before we changed them. The file belongs to the phone and not to a
 * session, so that the next session puts back what one that timed out or was killed could not.
 */
public final class OriginalSettings {
  /** Names and values reach the phone's shell, and the file can have been edited. */
  private static final Pattern NAME = Pattern.compile("\\w+( \\w[\\w.-]*)*");

  private static final Pattern VALUE = Pattern.compile("[\\w,-]*");

  private final Path path;
  private final SharedFile<Content> file;

  private record Content(@Nullable Map<String, String> settings) {}

  /** {@code device} tells this phone from every other. */
  public OriginalSettings(Workspace workspace, String device) {
    String name = HexFormat.of().formatHex(Texts.sha256().digest(device.getBytes(UTF_8)), 0, 8);
    this.path = workspace.stored("device-settings/" + name + ".json");
    this.file = new SharedFile<>(path, Content.class, 1);
  }

  /** The values by the settings' names, in the order in which they were first changed. */
  public Map<String, String> all() {
    Map<String, String> all = new LinkedHashMap<>();
    file.read().map(Content::settings).ifPresent(all::putAll);
    all.entrySet()
        .removeIf(
            one ->
                one.getValue() == null
                    || !NAME.matcher(one.getKey()).matches()
                    || !VALUE.matcher(one.getValue()).matches());
    return all;
  }

  /** Keeps the value unless an earlier one is kept, and returns whether it did. */
  public boolean keep(String name, String value) {
    Map<String, String> all = all();
    boolean first = all.putIfAbsent(name, value) == null;
    if (first) {
      file.write(new Content(all));
    }
    return first;
  }

  public void forget(String name) {
    Map<String, String> all = all();
    all.remove(name);
    if (all.isEmpty()) {
      path.toFile().delete();
    } else {
      file.write(new Content(all));
    }
  }

  public boolean any() {
    return Files.exists(path);
  }
}
