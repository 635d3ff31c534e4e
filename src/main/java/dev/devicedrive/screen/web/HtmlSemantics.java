package dev.devicedrive.screen.web;

import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What an element's tag and attributes alone say about it. */
final class HtmlSemantics {
  private static final Set<String> NEVER_SHOWN =
      Set.of("head", "script", "style", "template", "noscript", "datalist", "svg");
  private static final Pattern HIDING_STYLE =
      Pattern.compile("(?i)display\\s*:\\s*none|visibility\\s*:\\s*hidden");

  private HtmlSemantics() {}

  static boolean isHidden(Element element) {
    Element parent = element.parent();
    boolean folded =
        parent != null
            && parent.nameIs("details")
            && !parent.hasAttr("open")
            && !element.nameIs("summary");
    return folded
        || isClosedMenu(element)
        || (ariaRole(element) == Role.DIALOG && says(element, "hidden"))
        || NEVER_SHOWN.contains(element.normalName())
        || element.hasAttr("hidden")
        || (element.nameIs("input") && type(element).equals("hidden"))
        || (element.nameIs("dialog") && !element.hasAttr("open"))
        || HIDING_STYLE.matcher(element.attr("style")).find();
  }

  /** A menu right after its toggle, where nothing says that it is open. */
  private static boolean isClosedMenu(Element element) {
    boolean menu =
        element.nameIs("ul")
            || element.attr("role").equals("menu")
            || element.className().contains("menu");
    Element toggle = menu ? element.previousElementSibling() : null;
    if (toggle == null || says(toggle, "expanded") || element.hasClass("show")) {
      return false;
    }
    return toggle.attr("aria-expanded").equals("false")
        || toggle.attr("data-toggle").equals("dropdown")
        || toggle.attr("data-bs-toggle").equals("dropdown");
  }

  static boolean isField(Element element) {
    return element.nameIs("input") || element.nameIs("select") || element.nameIs("textarea");
  }

  static @Nullable Role role(Element element) {
    Role aria = isField(element) ? null : ariaRole(element);
    if (aria != null) {
      return aria;
    }
    return switch (element.normalName()) {
      case "input" -> inputRole(element);
      case "textarea" -> Role.TEXTFIELD;
      case "select" -> Role.SELECT;
      case "button", "summary" -> Role.BUTTON;
      case "a" -> element.hasAttr("href") ? Role.LINK : null;
      case "h1", "h2", "h3", "h4", "h5", "h6" -> Role.HEADING;
      case "dialog" -> Role.DIALOG;
      case "iframe" -> Role.WEBVIEW;
      case "img" -> element.attr("alt").isBlank() ? null : Role.IMAGE;
      default -> scriptedRole(element);
    };
  }

  private static @Nullable Role scriptedRole(Element element) {
    if (element.hasAttr("contenteditable") && !element.attr("contenteditable").equals("false")) {
      return Role.TEXTFIELD;
    }
    return element.hasAttr("onclick") && !element.nameIs("body") ? Role.BUTTON : null;
  }

  private static @Nullable Role ariaRole(Element element) {
    return switch (element.attr("role")) {
      case "button", "menuitem", "option", "treeitem" -> Role.BUTTON;
      case "link" -> Role.LINK;
      case "checkbox", "menuitemcheckbox" -> Role.CHECKBOX;
      case "radio", "menuitemradio" -> Role.RADIO;
      case "switch" -> Role.SWITCH;
      case "slider" -> Role.SLIDER;
      case "combobox" -> Role.SELECT;
      case "tab" -> Role.TAB;
      case "textbox", "searchbox" -> Role.TEXTFIELD;
      case "heading" -> Role.HEADING;
      case "dialog", "alertdialog" -> Role.DIALOG;
      default -> null;
    };
  }

  private static Role inputRole(Element input) {
    return switch (type(input)) {
      case "checkbox" -> input.attr("role").equals("switch") ? Role.SWITCH : Role.CHECKBOX;
      case "radio" -> Role.RADIO;
      case "range" -> Role.SLIDER;
      case "password" -> Role.PASSWORD;
      case "button", "submit", "reset", "image", "file" -> Role.BUTTON;
      default -> Role.TEXTFIELD;
    };
  }

  /** The name that the element's own attributes give it, where nothing else does. */
  static String fallbackName(Element element, Role role) {
    String caption = role == Role.BUTTON && element.nameIs("input") ? element.attr("value") : "";
    Element picture = element.selectFirst("img[alt]");
    return first(
        caption,
        element.attr("placeholder"),
        element.attr("title"),
        picture == null ? "" : picture.attr("alt"));
  }

  static String id(Element element) {
    return first(
        element.attr("data-testid"),
        element.id(),
        element.attr("name"),
        element.classNames().stream().findFirst().orElse(""));
  }

  static String value(Element element, Role role) {
    if (element.nameIs("select")) {
      Element chosen = element.selectFirst("option[selected]");
      Element shown = chosen == null ? element.selectFirst("option") : chosen;
      return shown == null ? "" : shown.text();
    }
    if (!role.takesText() && role != Role.SLIDER) {
      return "";
    }
    return isField(element) ? element.val() : first(element.attr("aria-valuenow"), element.text());
  }

  static Set<State> states(Element element) {
    Set<State> states = EnumSet.noneOf(State.class);
    if (element.hasAttr("checked") || says(element, "checked") || says(element, "pressed")) {
      states.add(State.CHECKED);
    }
    if (element.attr("aria-checked").equals("mixed")) {
      states.add(State.MIXED);
    }
    if (says(element, "selected")) {
      states.add(State.SELECTED);
    }
    if (says(element, "expanded")) {
      states.add(State.EXPANDED);
    }
    if (element.hasAttr("disabled") || says(element, "disabled")) {
      states.add(State.DISABLED);
    }
    return states;
  }

  /** The first of these that is not blank, as one line. */
  static String first(String... texts) {
    return Stream.of(texts)
        .map(HtmlSemantics::line)
        .filter(it -> !it.isEmpty())
        .findFirst()
        .orElse("");
  }

  static String line(String text) {
    return Arrays.stream(text.split("[\\s\\u00A0\\u200B]+", -1))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static boolean says(Element element, String state) {
    return element.attr("aria-" + state).equals("true");
  }

  private static String type(Element input) {
    return input.attr("type").toLowerCase(Locale.ROOT);
  }
}
