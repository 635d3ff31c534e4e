package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.testcase.file.SecretValues;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Names the secrets that were masked. Each gets its own, as two masks may hide different texts. */
final class SecretNames {
  private static final int MOST_CHARS = 30;
  private static final Pattern MASKED =
      Pattern.compile("([?&#]([\\w.-]+)=|://|:)?" + Redactor.MASK + "(@)?");

  private final String test;
  private final Set<String> used;
  private final Lazy<Set<String>> usedElsewhere;

  /** {@code usedElsewhere} gives the names of the secrets that are set, or that other tests use. */
  SecretNames(
      String testName, Collection<String> chosenByTheCaller, Supplier<Set<String>> usedElsewhere) {
    String prefix = toVariableName(testName.substring(Math.max(0, testName.length() - MOST_CHARS)));
    this.test = prefix.matches("[A-Z]\\w*") ? prefix : toVariableName("test " + prefix);
    this.used =
        chosenByTheCaller.stream()
            .map(SecretNames::capitals)
            .collect(Collectors.toCollection(HashSet::new));
    this.usedElsewhere =
        new Lazy<>(
            () ->
                usedElsewhere.get().stream()
                    .map(SecretNames::capitals)
                    .collect(Collectors.toSet()));
  }

  /**
   * A name for a password. One that the app accepted is named after its field, if that name is
   * free. Any other also gets the test's name, as in {@code BAD_LOGIN_PASSWORD}: under a common
   * name, a run on another machine would type the account's real password in place of a wrong one.
   */
  String forPassword(List<String> fieldNames, boolean accepted) {
    String name = firstValid(fieldNames);
    return accepted && !usedElsewhere.get().contains(name) && used.add(name)
        ? name
        : unique(test + "_" + name, usedElsewhere.get());
  }

  private static String firstValid(List<String> words) {
    return words.stream()
        .map(SecretNames::toVariableName)
        .filter(name -> name.matches("[A-Z]\\w*") && name.length() <= MOST_CHARS)
        .findFirst()
        .orElse("PASSWORD");
  }

  private String unique(String base, Set<String> taken) {
    String name = base;
    for (int number = 2; taken.contains(name) || !used.add(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private static String capitals(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  /** A copy with a placeholder for each masked credential, named after its query key or field. */
  JsonNode withPlaceholders(JsonNode node, String field) {
    if (node instanceof ObjectNode object) {
      ObjectNode copy = object.objectNode();
      object.forEachEntry((name, value) -> copy.set(name, withPlaceholders(value, name)));
      return copy;
    }
    if (node instanceof ArrayNode array) {
      ArrayNode copy = array.arrayNode();
      array.forEach(item -> copy.add(withPlaceholders(item, field)));
      return copy;
    }
    if (!node.isString() || !node.asString().contains(Redactor.MASK)) {
      return node;
    }
    String owner = field.substring(field.indexOf(':') + 1);
    return StringNode.valueOf(
        MASKED
            .matcher(node.asString())
            .replaceAll(
                mask -> {
                  List<String> words = List.of(subject(mask, owner), owner, "CREDENTIAL");
                  boolean password =
                      mask.group(2) != null && CredentialNames.isPassword(mask.group(2));
                  String name =
                      password ? forPassword(words, false) : unique(firstValid(words), Set.of());
                  return "$1" + Matcher.quoteReplacement(SecretValues.placeholder(name)) + "$3";
                }));
  }

  /** What to name a masked part of a URL after. A "login" is a whole {@code user:password}. */
  private static String subject(MatchResult mask, String field) {
    if (mask.group(3) != null) {
      return field + (":".equals(mask.group(1)) ? " password" : " login");
    }
    return Objects.requireNonNullElse(mask.group(2), field);
  }

  private static String toVariableName(String words) {
    return Normalizer.normalize(words, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_")
        .replaceAll("^_+|_+$", "")
        .toUpperCase(Locale.ROOT);
  }
}
