package dev.devicedrive.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Redactor;
import java.net.URLDecoder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the logins and tokens in a URL, whole or relative. */
public final class UrlTokens {
  /** A shorter value is taken for a plain word, as in {@code ?key=price}. */
  private static final int SHORTEST_KEY = 12;

  private static final int SHORTEST_PASSWORD = 3;
  private static final int SHORTEST_TOKEN = 6;
  private static final int SHORTEST_RANDOM = 20;
  private static final int DEEPEST_NESTING = 3;

  private static final Pattern LOGIN = Pattern.compile("(?<=://)[^/\\s:]*+:([^/\\s]+)(?=@)");
  private static final Pattern SESSION_IN_PATH =
      Pattern.compile("(?i)(?<=;jsessionid=)([^;/?&#\\s]+)");
  private static final Pattern JWT =
      Pattern.compile("\\b(eyJ[\\w-]{8,}+\\.[\\w-]{2,}+\\.[\\w-]*+)");
  private static final Pattern FIELD = Pattern.compile("(?<=[?&#])([\\w.%\\[\\]-]++)=([^&#\\s]+)");

  /** The rest of a path such as {@code /reset-password/}, where a mailed link has its token. */
  private static final Pattern AFTER_LINK_WORD =
      Pattern.compile(
          "(?i)(?<!/)(/[\\w-]{0,30}(?:reset|recover|verif|confirm|invit|magic|activat|token|auth|log-?in|sign-?in)[\\w-]*+/)([^?#\\s]+)");

  private static final Pattern SEGMENT = Pattern.compile("([^/]+)");

  /** Sign-in flows put tokens under these names, and other pages put plain words there. */
  private static final Pattern SIGN_IN_NAME =
      Pattern.compile(
          "(?i)(.*[_-]|auth|oob)?(code|state|nonce|ticket|sid|saml\\w+)|\\w*sess(ion)?[_-]?(id)?");

  private static final Pattern ID_NAME = Pattern.compile("(?i).*ids?|utm_.*");
  private static final Pattern LONG_WORD = Pattern.compile("\\p{Alnum}{12,}");
  private static final Pattern MIXED = Pattern.compile("\\d\\p{Alpha}|\\p{Lower}\\p{Upper}{2}");

  private static final Pattern DIGIT_AND_SMALL_LETTER =
      Pattern.compile("(?=.*\\d)(?=.*\\p{Lower})");

  private final boolean ofPage;
  private final Consumer<String> found;

  private UrlTokens(boolean ofPage, Consumer<String> found) {
    this.ofPage = ofPage;
    this.found = found;
  }

  /** A URL that a caller gave, with each credential masked and passed to {@code found}. */
  public static String maskGiven(String url, Consumer<String> found) {
    return new UrlTokens(false, found).mask(url, 0);
  }

  /** The same for a page's own URL, where a long random value is a token under nearly any name. */
  public static String maskOfPage(String url, Consumer<String> found) {
    return new UrlTokens(true, found).mask(url, 0);
  }

  public static String maskOfPage(String url) {
    return maskOfPage(url, token -> {});
  }

  /** Whether a page keeps a token under this name, in a cookie or its storage. */
  static boolean isTokenOfPage(String name, String value) {
    return !value.isEmpty() && new UrlTokens(true, token -> {}).isSecret(name, value, 0);
  }

  private String mask(String url, int depth) {
    String masked =
        replace(
            FIELD,
            url,
            field ->
                isSecret(field.group(1), field.group(2), depth)
                    ? field.group(1) + "=" + hide(field.group(2))
                    : field.group());
    for (Pattern secret : List.of(LOGIN, SESSION_IN_PATH, JWT)) {
      masked = replace(secret, masked, match -> hide(match.group(1)));
    }
    return replace(
        AFTER_LINK_WORD,
        masked,
        path ->
            path.group(1)
                + replace(
                    SEGMENT,
                    path.group(2),
                    part -> isRandom(part.group()) ? hide(part.group()) : part.group()));
  }

  private boolean isSecret(String encodedName, String value, int depth) {
    String name = decoded(encodedName);
    if (isNamedAsSecret(name, value)) {
      return true;
    }
    // A return address is a URL within the URL.
    String inner = decoded(value);
    if (inner.contains("?")
        || inner.contains("#")
        || inner.contains("://")
        || inner.startsWith("/")) {
      return depth < DEEPEST_NESTING && !mask(inner, depth + 1).equals(inner);
    }
    return ofPage
        && value.length() >= SHORTEST_RANDOM
        && isRandom(value)
        && !ID_NAME.matcher(name).matches();
  }

  private boolean isNamedAsSecret(String name, String value) {
    int length = value.length();
    if (SIGN_IN_NAME.matcher(name).matches()
        && (isRandom(value)
            || (length >= SHORTEST_KEY && DIGIT_AND_SMALL_LETTER.matcher(value).lookingAt()))) {
      return true;
    }
    return ((ofPage || length >= SHORTEST_PASSWORD) && CredentialNames.isPassword(name))
        || (length >= SHORTEST_TOKEN && CredentialNames.isToken(name))
        || (length >= SHORTEST_KEY && CredentialNames.isCredential(name));
  }

  /** Whether the text has a long run of characters that is neither a word nor a number. */
  private static boolean isRandom(String text) {
    return LONG_WORD.matcher(text).results().anyMatch(word -> MIXED.matcher(word.group()).find());
  }

  private String hide(String secret) {
    if (!secret.equals(Redactor.MASK)) {
      found.accept(secret);
    }
    return Redactor.MASK;
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException strayPercentSign) {
      return text;
    }
  }

  private static String replace(
      Pattern pattern, String text, Function<MatchResult, String> change) {
    return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(change.apply(match)));
  }
}
