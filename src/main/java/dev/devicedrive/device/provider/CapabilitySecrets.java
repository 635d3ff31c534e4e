package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.core.redact.UrlTokens;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Finds the credentials that capabilities carry, at any depth, and those in a URL. */
public final class CapabilitySecrets {
  /** An option and its value on a command line, such as an app's launch arguments. */
  private static final Pattern OPTION =
      Pattern.compile(
          "(?<!\\S)((?:--es? +|-e +|--?)([A-Za-z][\\w.-]*+)(?:=| +))(?!-)(\"[^\"]++\"|'[^']++'|\\S++)");

  /** A shorter number is a setting, as in Chrome's {@code "cookies": 2}. */
  private static final int SHORTEST_PIN = 3;

  /**
   * Never hidden: it is the public password of Android's debug keystore, and it appears in every
   * Android page source.
   */
  private static final String NO_SECRET = "android";

  private CapabilitySecrets() {}

  /** A copy with each credential masked. The redactor hides them from now on, wherever they are. */
  public static ObjectNode hide(ObjectNode capabilities, Redactor redactor) {
    return (ObjectNode) hide(capabilities, false, redactor);
  }

  /** Masks, in place, each set of capabilities that a reply of unknown shape holds. */
  public static void hideWithin(JsonNode reply, Redactor redactor) {
    if (reply instanceof ObjectNode object) {
      for (String name : List.copyOf(object.propertyNames())) {
        if (name.matches("(?i).*(capabilities|caps)|desired|actual")) {
          object.set(name, hide(object.get(name), false, redactor));
        }
      }
    }
    reply.forEach(part -> hideWithin(part, redactor));
  }

  private static JsonNode hide(JsonNode node, boolean secret, Redactor redactor) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry(
          (name, value) ->
              copy.set(name, hide(value, secret || CredentialNames.isCredential(name), redactor)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      boolean afterSecretOption = false;
      for (JsonNode item : node) {
        String word = item.isString() ? item.asString() : "";
        copy.add(hide(item, secret || (afterSecretOption && !word.startsWith("-")), redactor));
        afterSecretOption = word.matches("-[\\w.-]+") && CredentialNames.isCredential(word);
      }
      return copy;
    }
    if (secret && canBeSecret(node)) {
      if (!node.asString().equals(NO_SECRET)) {
        redactor.add(node.asString());
      }
      return StringNode.valueOf(Redactor.MASK);
    }
    return node.isString()
        ? StringNode.valueOf(hideInOptions(hideInUrl(node.asString(), redactor), redactor))
        : node;
  }

  /** The text with a URL's login and tokens masked, which the redactor hides from now on. */
  public static String hideInUrl(String text, Redactor redactor) {
    return text.contains("://") ? UrlTokens.maskGiven(text, redactor::add) : text;
  }

  private static String hideInOptions(String text, Redactor redactor) {
    return OPTION
        .matcher(text)
        .replaceAll(
            option -> {
              JsonNode value =
                  StringNode.valueOf(option.group(3).replaceAll("^([\"'])(.*)\\1$", "$2"));
              if (!CredentialNames.isCredential(option.group(2)) || !canBeSecret(value)) {
                return "$0";
              }
              String mask = hide(value, true, redactor).asString();
              return "$1"
                  + Matcher.quoteReplacement(option.group(3).replace(value.asString(), mask));
            });
  }

  private static boolean canBeSecret(JsonNode value) {
    return value.isNumber()
        ? value.asString().length() >= SHORTEST_PIN
        : value.isString() && !value.asString().matches("(?i)\\s*|true|false|yes|no");
  }
}
