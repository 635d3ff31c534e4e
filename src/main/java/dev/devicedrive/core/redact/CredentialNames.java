package dev.devicedrive.core.redact;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Which names of capabilities, URL fields and attributes say that their value is a credential. */
public final class CredentialNames {
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|[^A-Za-z]+");
  private static final Pattern PASSWORD =
      Pattern.compile(".*pass(word|wd|phrase|code)|pwd|pin(code)?|t?otp");
  private static final Pattern SHORT_FOR_PASSWORD = Pattern.compile("pass|pw");
  private static final Pattern TOKEN =
      Pattern.compile(".*(secret|token|credential|authorization|csrf|xsrf)s?|jwt|bearer|cookies?");
  private static final Pattern KEY =
      Pattern.compile(
          "(access|api|app|auth|private|secret|licen[cs]e|unlock)?key|auth|signature|sig");

  /** A name that ends so is about a credential, as {@code tokenUrl} is, and does not hold one. */
  private static final Pattern ABOUT =
      Pattern.compile(
          "path|file|dir|url|uri|endpoint|type|mode|name|alias|id|field|label|hint|length|policy|strategy"
              + "|timeout|expiry|expires|enabled|disabled|required|store|service|param");

  private CredentialNames() {}

  /** Whether the value is one that a person chooses, and so may be short. */
  public static boolean isPassword(String name) {
    List<String> words = words(name);
    return mentions(words, PASSWORD) || endsIn(words, SHORT_FOR_PASSWORD);
  }

  /** Whether the name leaves no doubt that the value is a token. */
  public static boolean isToken(String name) {
    return mentions(words(name), TOKEN);
  }

  /**
   * A password, a token, or a key or a signature, which some apps use as names for other things.
   */
  public static boolean isCredential(String name) {
    return isPassword(name) || isToken(name) || endsIn(words(name), KEY);
  }

  private static boolean mentions(List<String> words, Pattern word) {
    return !endsIn(words, ABOUT) && words.stream().anyMatch(word.asMatchPredicate());
  }

  private static boolean endsIn(List<String> words, Pattern word) {
    return !words.isEmpty() && word.matcher(words.get(words.size() - 1)).matches();
  }

  private static List<String> words(String name) {
    return WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT)).toList();
  }
}
