package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to find labels, ids and roles in each platform's page source, as XPath 1.0. Keep the
 * expressions for apps short: a hub that uses the JDK's XPath refuses one with over 100 operators.
 */
final class XPathRules {
  private XPathRules() {}

  /**
   * The kinds of element that exported code always looks for, beside the roles that its test names.
   */
  static List<String> kinds(boolean web) {
    return web
        ? List.of("control", "field", "toggle", "rows", "heading")
        : List.of(
            "control", "field", "toggle", "rows", "heading", "dialog", "list", "select", "slider",
            "toast");
  }

  /** The expressions that can give an element's label or id. */
  static List<String> names(Platform platform) {
    return Stream.concat(labels(platform).stream(), ids(platform).stream()).toList();
  }

  static List<String> labels(Platform platform) {
    return switch (platform) {
      case ANDROID -> List.of("@text", "@content-desc", "@hint");
      case IOS -> List.of("@label", "@placeholderValue");
      case WEB ->
          List.of(
              ".",
              "text()[normalize-space()]",
              "@aria-label",
              "@placeholder",
              "@title",
              "@alt",
              "self::input[@type='submit' or @type='button']/@value");
    };
  }

  private static List<String> ids(Platform platform) {
    return switch (platform) {
      case ANDROID -> List.of("@resource-id");
      case IOS -> List.of("@name");
      case WEB -> List.of("@id", "@data-testid", "@name");
    };
  }

  /** A predicate for one of {@link #kinds}, or for a role. */
  static String test(String kind, Platform platform) {
    return switch (kind) {
      case "control" -> control(platform);
      case "field" -> typedInto(platform);
      case "toggle" -> toggle(platform);
      case "rows" -> rows(platform);
      default -> role(Spelling.constant(Role.class, kind).orElseThrow(), platform);
    };
  }

  private static String control(Platform platform) {
    return switch (platform) {
      case ANDROID ->
          "@clickable='true' or @checkable='true' or " + classes("Button EditText SeekBar");
      case IOS ->
          types("Button Cell Link Switch TextField SecureTextField SearchField PickerWheel Slider");
      case WEB ->
          tags("a button input select textarea summary")
              + " or "
              + roles("button link checkbox radio switch tab");
    };
  }

  /** A step can type a slider's value too. On a page a slider is an input already. */
  private static String typedInto(Platform platform) {
    return field(platform) + (platform == Platform.WEB ? "" : " or " + role(Role.SLIDER, platform));
  }

  private static String field(Platform platform) {
    return switch (platform) {
      case ANDROID -> classes("EditText AutoComplete");
      case IOS -> types("TextField SecureTextField SearchField TextView");
      case WEB -> tags("input textarea") + " or @contenteditable";
    };
  }

  private static String toggle(Platform platform) {
    return switch (platform) {
      case ANDROID -> "@checkable='true' or @selected='true'";
      case IOS -> types("Switch Toggle CheckBox RadioButton Button");
      case WEB -> "@type='checkbox' or @type='radio' or @aria-checked or @aria-selected";
    };
  }

  /** A list whose children are rows. A search with {@code near} stays inside one of those rows. */
  private static String rows(Platform platform) {
    return switch (platform) {
      case ANDROID -> classes("RecyclerView ListView GridView");
      case IOS -> types("Table CollectionView");
      case WEB -> tags("ul ol tbody") + " or " + roles("list grid");
    };
  }

  private static String role(Role role, Platform platform) {
    return switch (platform) {
      case ANDROID -> android(role);
      case IOS -> ios(role);
      case WEB -> web(role);
    };
  }

  private static String android(Role role) {
    return switch (role) {
      case BUTTON, LINK, TAB ->
          "(@clickable='true' or @selected='true' or %s) and not(@checkable='true' or %s)"
              .formatted(classes("Button"), field(Platform.ANDROID));
      case TEXTFIELD -> "(" + field(Platform.ANDROID) + ") and not(@password='true')";
      case PASSWORD -> "@password='true'";
      case CHECKBOX -> "@checkable='true' and not(" + classes("Switch Radio Toggle") + ")";
      case RADIO -> classes("RadioButton");
      case SWITCH -> classes("Switch ToggleButton");
      case SLIDER -> classes("SeekBar RatingBar");
      case SELECT -> classes("Spinner");
      case LIST -> "@scrollable='true' or " + rows(Platform.ANDROID);
      case DIALOG ->
          "parent::hierarchy and * and not(starts-with(@bounds, '[0,') or contains(@bounds, ',0]['))";
      case HEADING -> "@heading='true' or parent::*[contains(@resource-id, 'toolbar')]";
      case TEXT -> "@text!='' and not(@clickable='true')";
      case IMAGE -> classes("Image ProgressBar");
      case WEBVIEW -> classes("WebView");
      case KEYBOARD -> "@resource-id='android:id/inputArea'";
      case TOAST -> classes("Toast");
    };
  }

  private static String ios(Role role) {
    return switch (role) {
      case BUTTON -> types("Button Cell") + " or contains(@traits, 'Button')";
      case LINK -> types("Link");
      case TEXTFIELD -> types("TextField SearchField TextView");
      case PASSWORD -> types("SecureTextField");
      case CHECKBOX, SWITCH -> types("Switch Toggle CheckBox");
      case RADIO -> types("RadioButton");
      case SLIDER -> types("Slider");
      case SELECT -> types("PickerWheel PopUpButton ComboBox");
      case TAB -> types("Tab Button");
      case LIST -> types("Table CollectionView ScrollView");
      case DIALOG -> types("Alert Sheet");
      case HEADING ->
          "contains(@traits, 'Header') or parent::XCUIElementTypeNavigationBar and "
              + types("StaticText");
      case TEXT -> types("StaticText");
      case IMAGE -> types("Image ActivityIndicator");
      case WEBVIEW -> types("WebView");
      case KEYBOARD -> types("Keyboard");
      case TOAST -> "false()";
    };
  }

  private static String web(Role role) {
    return switch (role) {
      case BUTTON ->
          tags("button summary") + " or @type='submit' or @type='button' or @role='button'";
      case LINK -> "self::a or @role='link'";
      case TEXTFIELD ->
          "self::textarea or @contenteditable or self::input[not(@type) or"
              + " contains('text search email url tel number datetime-local month week color', @type)]";
      case PASSWORD -> "@type='password'";
      case CHECKBOX -> "@type='checkbox' or @role='checkbox'";
      case RADIO -> "@type='radio' or @role='radio'";
      case SWITCH -> roles("switch");
      case SLIDER -> "@type='range' or @role='slider'";
      case SELECT -> "self::select or @role='combobox'";
      case TAB -> roles("tab");
      case LIST -> rows(Platform.WEB);
      case DIALOG -> "self::dialog or " + roles("dialog alertdialog");
      case HEADING -> tags("h1 h2 h3 h4 h5 h6") + " or @role='heading'";
      case TEXT -> "text()[normalize-space()] and not(" + control(Platform.WEB) + ")";
      case IMAGE -> "self::img or @role='img'";
      case WEBVIEW -> tags("iframe");
      case KEYBOARD, TOAST -> "false()";
    };
  }

  private static String classes(String names) {
    return either("contains(@class, '%s')", names);
  }

  private static String types(String names) {
    return either("self::XCUIElementType%s", names);
  }

  private static String tags(String names) {
    return either("self::%s", names);
  }

  private static String roles(String names) {
    return either("@role='%s'", names);
  }

  private static String either(String pattern, String names) {
    return Arrays.stream(names.split(" ", -1))
        .map(name -> pattern.replace("%s", name))
        .collect(Collectors.joining(" or "));
  }
}
