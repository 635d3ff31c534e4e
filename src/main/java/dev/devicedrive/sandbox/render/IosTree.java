package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.AppLifecycle;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.app.Shop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A screen as XCUITest reports it: every window, the keyboard among them; cells off the screen too,
 * marked as not visible; whole bounds, in points.
 */
record IosTree(ScreenState screenState, boolean systemAlerts) {
  private static final String PREFIX = "XCUIElementType";

  SourceElement root() {
    Box screen = screenState.display().box();
    // A system alert belongs to SpringBoard, and a source describes one app.
    boolean system = screenState.has(Shop.Quirk.SYSTEM);
    boolean springBoard = system && systemAlerts;
    List<SourceElement> windows = new ArrayList<>();
    if (!springBoard) {
      windows.add(window("page", screenState.page(), 0));
    }
    PlacedControl popup = system && !springBoard ? null : screenState.popup();
    for (PlacedControl layer : new PlacedControl[] {screenState.keyboard(), popup}) {
      if (layer != null) {
        windows.add(window(layer.id(), List.of(layer), windows.size()));
      }
    }
    String name =
        switch (springBoard ? AppLifecycle.Front.HOME : screenState.front()) {
          case SHOP -> Shop.NAME;
          case HOME -> "SpringBoard";
          case DIALER -> "Phone";
        };
    SourceElement app = wrapper("app", "Application", name, screen, 0, windows);
    app.attributes()
        .put("bundleId", springBoard ? "com.apple.springboard" : screenState.foreground());
    return new SourceElement("root", "AppiumAUT", Map.of(), screen, null, List.of(app));
  }

  private SourceElement window(String key, List<PlacedControl> widgets, int index) {
    Box screen = screenState.display().box();
    SourceElement view = wrapper(key + "/view", "Other", "", screen, 0, nodes(widgets, screen));
    return wrapper(key + "/window", "Window", "", screen, index, List.of(view));
  }

  private List<SourceElement> nodes(List<PlacedControl> widgets, Box clip) {
    List<SourceElement> nodes = new ArrayList<>();
    widgets.forEach(widget -> nodes.add(node(widget, clip, nodes.size())));
    return nodes;
  }

  private SourceElement node(PlacedControl widget, Box clip, int index) {
    String tag =
        PREFIX + (screenState.webView().equals(Optional.of(widget)) ? "WebView" : type(widget));
    Box seen = widget.box().within(clip);
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("type", tag);
    attributes.put("value", value(widget));
    attributes.put("name", name(widget));
    attributes.put("label", label(widget));
    attributes.put("placeholderValue", widget.isField() ? widget.label() : "");
    attributes.put("traits", widget.kind() == Kind.TITLE ? "Header" : "");
    attributes.values().removeIf(String::isEmpty);
    attributes.put("enabled", String.valueOf(widget.enabled()));
    attributes.put("visible", String.valueOf(!seen.isEmpty()));
    attributes.put(
        "accessible", String.valueOf(widget.children().isEmpty() && !label(widget).isEmpty()));
    place(attributes, widget.box(), index);
    SourceElement node =
        new SourceElement(
            widget.key(), tag, attributes, widget.box(), widget, nodes(widget.children(), seen));
    if (widget.kind() != Kind.SELECT) {
      return node.nested(
          widget.control().deep() ? TreeSettings.IOS_DEPTH : 0,
          (key, inner) -> wrapper(key, "Other", "", widget.box(), index, List.of(inner)));
    }
    SourceElement picker =
        wrapper(widget.key() + "/picker", "Picker", "", widget.box(), index, List.of(node));
    picker.attributes().put("visible", node.get("visible"));
    return picker;
  }

  private static SourceElement wrapper(
      String key, String type, String name, Box box, int index, List<SourceElement> children) {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("type", PREFIX + type);
    if (!name.isEmpty()) {
      attributes.put("name", name);
      attributes.put("label", name);
    }
    attributes.put("enabled", "true");
    attributes.put("visible", "true");
    attributes.put("accessible", "false");
    place(attributes, box, index);
    return new SourceElement(key, PREFIX + type, attributes, box, null, children);
  }

  private static void place(Map<String, String> attributes, Box box, int index) {
    attributes.put("x", String.valueOf(box.x()));
    attributes.put("y", String.valueOf(box.y()));
    attributes.put("width", String.valueOf(box.width()));
    attributes.put("height", String.valueOf(box.height()));
    attributes.put("index", String.valueOf(index));
  }

  /** The accessibility identifier where the app sets one; iOS falls back on the label. */
  private static String name(PlacedControl widget) {
    return switch (widget.kind()) {
      case BAR, TITLE, BACK, KEY, KEYBOARD, DIALOG, APP_ICON -> widget.label();
      default -> widget.id().startsWith("permission_") ? widget.label() : widget.id();
    };
  }

  private static String label(PlacedControl widget) {
    return switch (widget.kind()) {
      case BAR -> "";
      case SPINNER -> "In progress";
      default -> widget.label();
    };
  }

  private static String value(PlacedControl widget) {
    return switch (widget.kind()) {
      case TEXT, TITLE -> widget.label();
      case FIELD, PASSWORD -> widget.value().isEmpty() ? widget.label() : widget.value();
      case CHECKBOX, SWITCH -> widget.isChecked() ? "1" : "0";
      case SLIDER -> widget.value() + "%";
      case SPINNER -> "1";
      default -> widget.value();
    };
  }

  private static String type(PlacedControl widget) {
    return switch (widget.kind()) {
      case TEXT, TITLE, TOAST -> "StaticText";
      case IMAGE -> "Image";
      case SPINNER -> "ActivityIndicator";
      case BUTTON, BACK, OPTION -> "Button";
      case FIELD -> "TextField";
      case PASSWORD -> "SecureTextField";
      case CHECKBOX, SWITCH -> "Switch";
      case SELECT -> "PickerWheel";
      case SLIDER -> "Slider";
      case ROW -> "Cell";
      case BAR -> "NavigationBar";
      case SCROLL -> "ScrollView";
      case LIST, MENU -> "Table";
      case DIALOG -> "Alert";
      case KEYBOARD -> "Keyboard";
      case KEY -> widget.id().equals("key_return") ? "Button" : "Key";
      case APP_ICON -> "Icon";
    };
  }
}
