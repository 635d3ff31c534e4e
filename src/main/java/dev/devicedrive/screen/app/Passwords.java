package dev.devicedrive.screen.app;

/** Which text of a source is a password. The list and the stored source go by the same rule. */
final class Passwords {
  private Passwords() {}

  static boolean isField(XmlNode node) {
    String type = node.get("type");
    return node.is("password")
        || node.is("secure")
        || node.tag.endsWith("SecureTextField")
        || node.tag.endsWith("PasswordField")
        || type.endsWith("SecureTextField")
        || type.equalsIgnoreCase("password");
  }

  /** Whether what a field reports as its content is its placeholder. */
  static boolean showsPlaceholder(XmlNode node) {
    if (node.has("showing-hint")) {
      return node.is("showing-hint");
    }
    return node.first("text", "value").equals(node.first("hint", "placeholderValue"));
  }

  /** Whether this attribute of a password field can hold what was typed. */
  static boolean holdsContent(XmlNode field, String attribute) {
    return switch (attribute) {
      case "text", "value", "original-text" ->
          !field.get(attribute).equals(field.first("hint", "placeholderValue"));
      default -> false;
    };
  }
}
