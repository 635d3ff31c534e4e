package dev.devicedrive.sandbox.render;

/** Keeps text as text in XML and HTML. */
public final class MarkupEscapes {
  private MarkupEscapes() {}

  /** Safe in content and in quoted attributes. What XML cannot hold becomes a question mark. */
  public static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      switch (c) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '"' -> out.append("&quot;");
        case '\t', '\n', '\r' -> out.append("&#").append(c).append(';');
        default -> out.appendCodePoint(isAllowed(c) ? c : '?');
      }
    }
    return out.toString();
  }

  private static boolean isAllowed(int c) {
    return (c >= 0x20 && c < 0xd800) || (c >= 0xe000 && c < 0xfffe) || c > 0xffff;
  }
}
