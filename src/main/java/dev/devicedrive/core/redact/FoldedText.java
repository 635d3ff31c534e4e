package dev.devicedrive.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text with its case and its escapes undone, so that one search finds a secret however it is
 * written. It undoes the escapes of URLs (also repeated ones), of markup and of JSON, in one pass.
 */
public final class FoldedText {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "%(?:25)*(?<byte>\\p{XDigit}{2})|[%\\\\]u(?<unit>\\p{XDigit}{4})|\\\\(?<json>[\"\\\\/nrt])"
              + "|&(?:amp;)*(?:#(?<decimal>\\d{1,6})|#[xX](?<hex>\\p{XDigit}{1,5})|(?<name>amp|lt|gt|quot|apos|nbsp));");
  private static final Map<String, Character> ENTITIES =
      Map.of("amp", '&', "lt", '<', "gt", '>', "quot", '"', "apos", '\'', "nbsp", ' ');

  private final String original;
  private final String plain;
  private final String letters;

  /** For each character of {@link #plain}, and for its end, the index in the original. */
  private final int[] inOriginal;

  /** For each character of {@link #letters}, the index in {@link #plain}. */
  private final int[] inPlain;

  public FoldedText(String original) {
    this.original = original;
    // No character or escape folds to more than two characters.
    this.inOriginal = new int[2 * original.length() + 1];
    this.plain = fold();
    this.inPlain = new int[plain.length()];
    char[] kept = new char[plain.length()];
    int count = 0;
    for (int i = 0; i < plain.length(); i++) {
      if (Character.isLetterOrDigit(plain.charAt(i))) {
        inPlain[count] = i;
        kept[count++] = plain.charAt(i);
      }
    }
    this.letters = new String(kept, 0, count);
  }

  String original() {
    return original;
  }

  /** In lower case and unescaped, with a space for each plus sign, as in a form's URL. */
  String plain() {
    return plain;
  }

  /** The letters and digits of {@link #plain}. */
  public String letters() {
    return letters;
  }

  int originalIndex(int plainIndex) {
    return inOriginal[plainIndex];
  }

  int plainIndex(int letterIndex) {
    return inPlain[letterIndex];
  }

  /** What stands between this letter and the one before it. */
  String separatorBefore(int letterIndex) {
    return plain.substring(inPlain[letterIndex - 1] + 1, inPlain[letterIndex]);
  }

  private record Decoded(int codePoint, int end) {}

  private String fold() {
    StringBuilder folded = new StringBuilder(original.length());
    for (int at = 0; at < original.length(); ) {
      int c = original.codePointAt(at);
      int end = at + Character.charCount(c);
      if (c == '%' || c == '&' || c == '\\') {
        Decoded decoded = decode(at);
        c = decoded.codePoint();
        end = decoded.end();
      }
      inOriginal[folded.length()] = at;
      inOriginal[folded.length() + 1] = at;
      if (c == 'ß') {
        folded.append("ss");
      } else {
        folded.appendCodePoint(c == '+' ? ' ' : Character.toLowerCase(Character.toUpperCase(c)));
      }
      at = end;
    }
    inOriginal[folded.length()] = original.length();
    return folded.toString();
  }

  /** The escape that starts here, or else the one character. */
  private Decoded decode(int at) {
    Matcher escape = ESCAPE.matcher(original).region(at, original.length());
    if (!escape.lookingAt()) {
      return new Decoded(original.charAt(at), at + 1);
    }
    if (escape.group("byte") != null) {
      return decodeUtf8(escape);
    }
    int c;
    if (escape.group("json") != null) {
      c = "\"\\/\n\r\t".charAt("\"\\/nrt".indexOf(escape.group("json")));
    } else if (escape.group("name") != null) {
      c = ENTITIES.getOrDefault(escape.group("name"), '&');
    } else if (escape.group("decimal") != null) {
      c = Integer.parseInt(escape.group("decimal"));
    } else {
      c = Integer.parseInt(escape.group(escape.group("hex") != null ? "hex" : "unit"), 16);
    }
    return new Decoded(c, escape.end());
  }

  /** A byte that starts no UTF-8 sequence is Latin-1, as JavaScript's {@code escape} writes it. */
  private Decoded decodeUtf8(Matcher escape) {
    Decoded first = new Decoded(Integer.parseInt(escape.group("byte"), 16), escape.end());
    byte[] bytes = {(byte) first.codePoint(), 0, 0, 0};
    for (int count = 1; first.codePoint() >= 0xc2 && count < bytes.length; count++) {
      if (!escape.region(escape.end(), original.length()).lookingAt()
          || escape.group("byte") == null) {
        break;
      }
      bytes[count] = (byte) Integer.parseInt(escape.group("byte"), 16);
      int c = new String(bytes, 0, count + 1, UTF_8).codePointAt(0);
      if (c != 0xfffd) {
        return new Decoded(c, escape.end());
      }
    }
    return first;
  }
}
