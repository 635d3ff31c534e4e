package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The values that steps can name. Not thread-safe. */
public final class Variables {
  /** The variable that differs in each run. */
  public static final String UNIQUE = "unique";

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_ .-]{0,63}");

  private final Map<String, String> own;
  private final @Nullable Variables outer;

  public Variables(Map<String, String> values) {
    this(values, null);
  }

  private Variables(Map<String, String> values, @Nullable Variables outer) {
    this.own = new HashMap<>(values);
    this.outer = outer;
  }

  /** Variables with these values, and with a {@code unique} that follows from the seed. */
  public static Variables withUnique(String seed, Map<String, String> values) {
    // Small letters and digits, with a letter first, are valid in most names that an app takes.
    String digits =
        Long.toString(Long.parseLong(Texts.sha256(seed).substring(0, 15), 16) | 1L << 60, 36);
    Variables variables = new Variables(values);
    variables.own.putIfAbsent(UNIQUE, "u" + digits.substring(digits.length() - 8));
    return variables;
  }

  /** Refuses what cannot be a variable's name. {@code field} says where it was given. */
  public static String checkedName(String field, String name) {
    if (!NAME.matcher(name).matches() || isSecret(name)) {
      throw Failure.badInput(
          "%s has %s, which cannot be a variable's name."
              .formatted(field, Json.quote(Texts.shorten(name, 70))),
          "Use letters, digits and _, such as ORDER, without ${ and }. Secrets come only from the environment.");
    }
    return name;
  }

  /** The fields of a JSON object as variables. */
  public static Map<String, String> parse(String field, ObjectNode json) {
    Map<String, String> values = new LinkedHashMap<>();
    Fields fields = new Fields(json);
    json.propertyNames()
        .forEach(name -> values.put(checkedName(field, name), fields.verbatim(name).orElse("")));
    return values;
  }

  /** Whether the name is that of a secret's environment variable. */
  public static boolean isSecret(String name) {
    return name.startsWith(Settings.SECRET_PREFIX);
  }

  /** The variables of shared steps: these, and values that only those steps see. */
  public Variables with(Map<String, String> values) {
    return new Variables(values, this);
  }

  /** The same values, in variables that change by themselves. */
  public Variables copy() {
    return new Variables(own, outer == null ? null : outer.copy());
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(own.get(name))
        .or(() -> outer == null ? Optional.empty() : outer.get(name));
  }

  public boolean has(String name) {
    return get(name).isPresent();
  }

  /** Sets a value that was read. It outlasts the shared steps that read it. */
  public void set(String name, String value) {
    own.put(name, value);
    if (outer != null) {
      outer.set(name, value);
    }
  }

  public Set<String> names() {
    Set<String> names = new TreeSet<>(own.keySet());
    if (outer != null) {
      names.addAll(outer.names());
    }
    return names;
  }

  /** The failure for a name that has no value here. */
  public Failure undefined(String name) {
    String written = Texts.shorten(name, 70);
    if (isSecret(name)) {
      return Failure.badInput(
          "${%s} names a secret, which can stand only in start, in a URL to open and in \"with\"."
              .formatted(written),
          "Type it with the step's secret field. For that very text, write $${%s}."
              .formatted(written));
    }
    return Failure.badInput(
        "Nothing defines ${%s}.%s"
            .formatted(written, Spelling.didYouMean(name, names(), VariableSyntax::placeholder)),
        "Define it with an earlier read, with, a column of data or --var; these are defined: %s. For that very text, write $${%s}."
            .formatted(Texts.shorten(String.join(", ", names()), 300), written));
  }
}
