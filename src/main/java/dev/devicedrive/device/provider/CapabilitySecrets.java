package dev.devicedrive.device.provider;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Finds the credentials that capabilities carry, at any depth, and those in a URL. */
public final class CapabilitySecrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)((access|api|auth|private|secret|licen[cs]e|unlock)[_-]?key|(^|[:._-])key"
              + "|pass(word|wd|phrase|code)|secret|token|credentials?|authorization)$");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s:]*:([^/\\s]+)@");

  private static final Pattern QUERY_FIELD = Pattern.compile("(?<=[?&#])([\\w.-]+)=([^&#\\s]+)");
  private static final Pattern SIGNATURE_NAME = Pattern.compile("(?i)(signature|^sig|^jwt)$");
  private static final Pattern PASSWORD_NAME = Pattern.compile("(?i)pass(word|wd|phrase|code)$");

  /**
   * A shorter value is taken for a plain word, as in {@code ?key=price}, unless the field is named
   * as a password.
   */
  private static final int SHORTEST_TOKEN = 12;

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
    return node.isString() ? StringNode.valueOf(hideInUrl(node.asString(), redactor)) : node;
  }

  /** The text with a URL's login and tokens masked, which the redactor hides from now on. */
  public static String hideInUrl(String text, Redactor redactor) {
    if (!text.contains("://")) {
      return text;
    }
    String anonymous =
        USER_INFO
            .matcher(text)
            .replaceAll(
                login -> {
                  redactor.add(login.group(1));
                  return Redactor.MASK + "@";
                });
    return QUERY_FIELD
        .matcher(anonymous)
        .replaceAll(
            field -> {
              if (!isCredential(field.group(1), field.group(2))) {
                return "$0";
              }
              redactor.add(field.group(2));
              return "$1=" + Redactor.MASK;
            });
  }

  private static boolean isCredential(String name, String value) {
    return PASSWORD_NAME.matcher(name).find()
        || (value.length() >= SHORTEST_TOKEN
            && (SECRET_NAME.matcher(name).find() || SIGNATURE_NAME.matcher(name).find()));
  }
}
