package dev.devicedrive.replay.save;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.replay.file.Secrets;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Names the secrets that were masked. Each gets its own, as two masks may hide different texts. */
final class SecretNames {
  private static final int MOST_CHARS = 30;

  private final Set<String> used;

  SecretNames(Collection<String> chosenByTheCaller) {
    this.used = new HashSet<>(chosenByTheCaller);
  }

  /** A new name from the first of these words that a variable can spell. */
  String next(List<String> words) {
    String base =
        words.stream()
            .map(SecretNames::spelt)
            .filter(name -> name.matches("[A-Z]\\w*") && name.length() <= MOST_CHARS)
            .findFirst()
            .orElse("PASSWORD");
    String name = base;
    for (int number = 2; !used.add(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  /** A copy with a placeholder for each masked credential, named after its field. */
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
    String name = next(List.of(field.substring(field.indexOf(':') + 1), "CREDENTIAL"));
    return StringNode.valueOf(node.asString().replace(Redactor.MASK, Secrets.placeholder(name)));
  }

  private static String spelt(String words) {
    return Normalizer.normalize(words, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_")
        .replaceAll("^_+|_+$", "")
        .toUpperCase(Locale.ROOT);
  }
}
