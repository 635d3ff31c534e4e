package dev.devicedrive.fleet;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Finds the credentials that capabilities carry, at any depth. */
public final class CapabilitySecrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)((access|api|auth|private|secret|licen[cs]e|unlock)[_-]?key|(^|[:._-])key"
              + "|pass(word|wd|phrase|code)|secret|token|credentials?|authorization)$");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s:]*:([^/\\s]+)@");

  /** The published password of Android's debug keystore, and a word of every Android screen. */
  private static final String NO_SECRET = "android";

  private CapabilitySecrets() {}

  /** A copy with each credential masked. The redactor hides them from now on, wherever they are. */
  public static ObjectNode hide(ObjectNode capabilities, Redactor redactor) {
    return (ObjectNode) hide(capabilities, false, redactor);
  }

  private static JsonNode hide(JsonNode node, boolean secret, Redactor redactor) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry(
          (name, value) ->
              copy.set(name, hide(value, secret || SECRET_NAME.matcher(name).find(), redactor)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(hide(item, secret, redactor)));
      return copy;
    }
    if (secret && (node.isString() || node.isNumber()) && !node.asString().isBlank()) {
      if (!node.asString().equals(NO_SECRET)) {
        redactor.add(node.asString());
      }
      return StringNode.valueOf(Redactor.MASK);
    }
    return node.isString() ? StringNode.valueOf(withoutUserInfo(node.asString(), redactor)) : node;
  }

  private static String withoutUserInfo(String text, Redactor redactor) {
    Matcher userInfo = USER_INFO.matcher(text);
    return userInfo.replaceAll(
        match -> {
          redactor.add(match.group(1));
          return Redactor.MASK + "@";
        });
  }
}
