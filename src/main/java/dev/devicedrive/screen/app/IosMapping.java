package dev.devicedrive.screen.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** XCUITest's source, under {@code <AppiumAUT>} or bare. */
final class IosMapping implements SourceMapping {
  static final String PREFIX = "XCUIElementType";
  private static final int SCROLL_BAR_POINTS = 44;
  private static final int CHEVRON_POINTS = 16;

  private final Optional<XmlNode> application;
  private final Rect viewport;

  IosMapping(XmlTree tree) {
    this.application =
        tree.nodes().stream().filter(node -> type(node).equals("Application")).findFirst();
    this.viewport =
        application
            .map(NodeBounds::of)
            .filter(r -> !r.isEmpty())
            .orElseGet(() -> NodeBounds.first(tree));
  }

  @Override
  public Platform platform() {
    return Platform.IOS;
  }

  @Override
  public Rect viewport() {
    return viewport;
  }

  @Override
  public String app() {
    return application.map(node -> node.get("bundleId")).orElse("");
  }

  @Override
  public String kind(XmlNode node) {
    return node.tag.startsWith(PREFIX) || !node.has("type") ? node.tag : node.get("type");
  }

  private String type(XmlNode node) {
    String kind = kind(node);
    return kind.startsWith(PREFIX) ? kind.substring(PREFIX.length()) : kind;
  }

  @Override
  public Widget describe(XmlNode node, Widget parent) {
    Widget widget = new Widget(node);
    String type = type(node);
    String around = type(parent.node);
    String name = node.get("name");
    widget.bounds = NodeBounds.of(node);
    widget.label = Labels.tidy(node.get("label"));
    widget.id = name.equals(node.get("label")) ? "" : name;
    widget.value = node.get("value");
    widget.role = role(widget, type, around);
    widget.mark(Trait.HIDDEN, node.isNot("visible"));
    widget.mark(Trait.NOISE, isNoise(widget, type, parent));
    widget.mark(Trait.MODAL, widget.role == Role.DIALOG);
    widget.mark(Trait.CELL, type.equals("Cell"));
    widget.mark(Trait.ORNAMENT, type.equals("Image"));
    widget.mark(Trait.SPINNER, type.equals("ActivityIndicator") && !widget.value.equals("0"));
    widget.mark(Trait.BAR, type.endsWith("Bar") || type.equals("Toolbar"));
    widget.mark(Trait.TITLE, around.equals("NavigationBar") && widget.role == Role.HEADING);
    widget.mark(State.SCROLLABLE, widget.role == Role.LIST || widget.role == Role.WEBVIEW);
    if (widget.isControl()) {
      widget.mark(State.DISABLED, node.isNot("enabled"));
      widget.mark(State.FOCUSED, node.is("focused") || node.is("hasFocus"));
      widget.mark(State.SELECTED, node.is("selected") || hasTrait(node, "Selected"));
    }
    readValue(widget, type);
    return widget;
  }

  private static @Nullable Role role(Widget widget, String type, String around) {
    XmlNode node = widget.node;
    return switch (type) {
      case "Application", "Window", "NavigationBar", "TabBar", "Toolbar" -> null;
      case "Button" -> button(node, around);
      case "Icon", "Key", "MenuItem", "MenuButton" -> Role.BUTTON;
      case "Cell" -> hasTrait(node, "Header") ? null : Role.BUTTON;
      case "Link" -> Role.LINK;
      case "TextField", "SearchField" -> Role.TEXTFIELD;
      case "TextView" -> around.equals("Link") ? Role.TEXT : Role.TEXTFIELD;
      case "SecureTextField" -> Role.PASSWORD;
      case "Switch", "Toggle" -> Role.SWITCH;
      case "CheckBox" -> Role.CHECKBOX;
      case "RadioButton" -> Role.RADIO;
      case "Slider", "PageIndicator" -> Role.SLIDER;
      case "PickerWheel", "PopUpButton", "ComboBox" -> Role.SELECT;
      case "Tab" -> Role.TAB;
      case "Table", "CollectionView", "ScrollView" -> Role.LIST;
      case "Alert", "Sheet", "Dialog" -> Role.DIALOG;
      case "WebView" -> Role.WEBVIEW;
      case "Keyboard" -> Role.KEYBOARD;
      case "Image", "ActivityIndicator", "ProgressIndicator" ->
          hasTrait(node, "Button") ? Role.BUTTON : Role.IMAGE;
      case "StaticText" -> text(node, around);
      default -> other(widget, around);
    };
  }

  private static Role button(XmlNode node, String around) {
    for (XmlNode above = node.parent; above != null; above = above.parent) {
      if (above.tag.endsWith("TabBar")) {
        return Role.TAB;
      }
    }
    return around.equals("SegmentedControl") ? Role.TAB : Role.BUTTON;
  }

  private static Role text(XmlNode node, String around) {
    if (hasTrait(node, "Button")) {
      return Role.BUTTON;
    }
    return hasTrait(node, "Header") || around.equals("NavigationBar") ? Role.HEADING : Role.TEXT;
  }

  /** React Native and Flutter draw their controls as plain views that have a label. */
  private static @Nullable Role other(Widget widget, String around) {
    XmlNode node = widget.node;
    if (hasTrait(node, "Button")) {
      return Role.BUTTON;
    }
    if (hasTrait(node, "Adjustable")) {
      return Role.SLIDER;
    }
    if (widget.label.isEmpty() && !node.is("accessible")) {
      return null;
    }
    boolean sectionHeader = node.parent != null && isSectionHeader(node.parent, node);
    if (hasTrait(node, "Header") || around.equals("NavigationBar") || sectionHeader) {
      return Role.HEADING;
    }
    boolean whole = node.is("accessible") || (node.children.isEmpty() && !node.isNot("accessible"));
    return whole && !hasTrait(node, "StaticText") ? Role.BUTTON : Role.TEXT;
  }

  private static boolean isSectionHeader(XmlNode wrapper, XmlNode node) {
    return wrapper.parent != null
        && wrapper.parent.tag.endsWith("Table")
        && wrapper.tag.equals(node.tag)
        && wrapper.children.size() == 1;
  }

  private static boolean isNoise(Widget widget, String type, Widget parent) {
    Rect bounds = widget.bounds;
    return switch (type) {
      case "StatusBar", "ScrollBar" -> true;
      case "Other" ->
          parent.role == Role.LIST
              && widget.value.endsWith("%")
              && Math.min(bounds.width(), bounds.height()) < SCROLL_BAR_POINTS
              && (bounds.height() > bounds.width() || bounds.width() >= parent.bounds.width() * 0.7)
              && widget.id.isEmpty();
      case "Button" ->
          parent.is(Trait.CELL) && widget.node.isNot("enabled") && bounds.width() <= CHEVRON_POINTS;
      default -> false;
    };
  }

  private static void readValue(Widget widget, String type) {
    String value = widget.value;
    if (widget.isField()) {
      if (widget.label.isEmpty()) {
        widget.label = Labels.tidy(widget.node.get("placeholderValue"));
      }
      widget.value = Passwords.showsPlaceholder(widget.node) ? "" : value;
    } else if (widget.isToggle()) {
      widget.mark(State.CHECKED, value.equals("1") || value.equals("true"));
      widget.mark(State.MIXED, value.equals("2"));
      widget.value = "";
    } else if (type.equals("Button") && value.equals("1")) {
      widget.states.add(State.SELECTED);
      widget.value = "";
    } else if (type.equals("StaticText") && widget.label.isEmpty()) {
      widget.label = Labels.tidy(widget.node.first("value", "name"));
      widget.value = "";
    } else if (widget.is(Trait.SPINNER) || Labels.tidy(value).equals(widget.label)) {
      widget.value = "";
    }
  }

  private static boolean hasTrait(XmlNode node, String trait) {
    return node.get("traits").contains(trait);
  }

  @Override
  public List<Strategy> strategies(XmlNode node) {
    return List.of(new Strategy("name", new Selector("accessibility id", node.get("name"))));
  }

  @Override
  public List<String> naming() {
    return List.of("name", "label", "placeholderValue");
  }
}
