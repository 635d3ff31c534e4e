package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A screen as UiAutomator2 reports it: only the top window, so no keyboard; only what is on screen;
 * bounds in pixels, cut to the scrolling parent.
 */
record AndroidTree(ScreenState screenState) {
  SourceElement root() {
    PlacedControl popup = screenState.popup();
    Box window = popup == null ? screenState.display().box() : popup.box();
    List<SourceElement> nodes = nodes(popup == null ? screenState.page() : List.of(popup), window);
    SourceElement content = wrapper("content", "FrameLayout", "android:id/content", window, nodes);
    SourceElement column = wrapper("column", "LinearLayout", "", window, List.of(content));
    SourceElement decor = wrapper("decor", "FrameLayout", "", window, List.of(column));
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("index", "0");
    attributes.put("class", "hierarchy");
    attributes.put("rotation", screenState.display().landscape() ? "1" : "0");
    attributes.put("width", String.valueOf(screenState.display().pixelWidth()));
    attributes.put("height", String.valueOf(screenState.display().pixelHeight()));
    PlacedControl toast = screenState.toast();
    List<SourceElement> windows = toast == null ? List.of(decor) : List.of(decor, toast(toast));
    return new SourceElement("root", "hierarchy", attributes, window, null, windows);
  }

  /** The driver learns of a toast from an event, so it knows only the text. */
  private SourceElement toast(PlacedControl toast) {
    SourceElement node = wrapper("toast", "Toast", "", new Box(0, 0, 0, 0), List.of());
    node.attributes().put("text", toast.label());
    node.attributes().put("displayed", "false");
    return node;
  }

  private List<SourceElement> nodes(List<PlacedControl> widgets, Box clip) {
    List<SourceElement> nodes = new ArrayList<>();
    for (PlacedControl widget : widgets) {
      Box box = widget.box().within(clip);
      if (!box.isEmpty()) {
        int levels = widget.control().deep() ? TreeSettings.ANDROID_DEPTH : 0;
        nodes.add(
            node(widget, box, nodes.size())
                .nested(
                    levels, (key, inner) -> wrapper(key, "FrameLayout", "", box, List.of(inner))));
      }
    }
    return nodes;
  }

  private SourceElement node(PlacedControl widget, Box box, int index) {
    Kind kind = widget.kind();
    String tag = className(kind);
    String id =
        kind == Kind.OPTION ? "android:id/text1" : screenState.foreground() + ":id/" + widget.id();
    Map<String, String> attributes = attributes(index, tag, id, box);
    attributes.put("text", text(widget));
    if (isDescribed(kind)) {
      attributes.put("content-desc", widget.label());
    }
    boolean checkable = kind == Kind.CHECKBOX || kind == Kind.SWITCH || kind == Kind.OPTION;
    boolean scrolls = (kind == Kind.LIST || kind == Kind.SCROLL) && screenState.overflow() > 0;
    attributes.put("checkable", String.valueOf(checkable));
    attributes.put("checked", String.valueOf(checkable && widget.isChecked()));
    attributes.put("clickable", String.valueOf(widget.isTouchable() && kind != Kind.SLIDER));
    attributes.put("enabled", String.valueOf(widget.enabled()));
    attributes.put("focusable", String.valueOf(widget.isTouchable() || scrolls));
    attributes.put("focused", String.valueOf(widget.focused()));
    attributes.put("long-clickable", String.valueOf(widget.isField()));
    attributes.put("password", String.valueOf(kind == Kind.PASSWORD));
    attributes.put("scrollable", String.valueOf(scrolls));
    if (widget.isField()) {
      attributes.put("hint", widget.label());
      attributes.put("showing-hint", String.valueOf(widget.value().isEmpty()));
    }
    if (kind == Kind.TITLE) {
      attributes.put("heading", "true");
    }
    List<SourceElement> children =
        kind == Kind.SELECT ? List.of(chosen(widget, box)) : nodes(widget.children(), box);
    return new SourceElement(widget.key(), tag, attributes, box, widget, children);
  }

  /** A spinner shows its choice in a child view. */
  private SourceElement chosen(PlacedControl select, Box box) {
    SourceElement node =
        wrapper(select.key() + "/chosen", "TextView", "android:id/text1", box, List.of());
    node.attributes().put("text", select.value());
    return node;
  }

  private SourceElement wrapper(
      String key, String name, String id, Box box, List<SourceElement> children) {
    String tag = "android.widget." + name;
    return new SourceElement(key, tag, attributes(0, tag, id, box), box, null, children);
  }

  private Map<String, String> attributes(int index, String tag, String id, Box box) {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("index", String.valueOf(index));
    attributes.put("package", screenState.foreground());
    attributes.put("class", tag);
    attributes.put("text", "");
    if (!id.isEmpty()) {
      attributes.put("resource-id", id);
    }
    for (String flag :
        List.of(
            "checkable",
            "checked",
            "clickable",
            "enabled",
            "focusable",
            "focused",
            "long-clickable",
            "password",
            "scrollable",
            "selected")) {
      attributes.put(flag, String.valueOf(flag.equals("enabled")));
    }
    Box pixels = box.scaled(screenState.display().driverScale());
    attributes.put(
        "bounds",
        "[" + pixels.x() + "," + pixels.y() + "][" + pixels.right() + "," + pixels.bottom() + "]");
    attributes.put("displayed", "true");
    return attributes;
  }

  private static boolean isDescribed(Kind kind) {
    return switch (kind) {
      case FIELD, PASSWORD, SELECT, SLIDER, IMAGE, BACK, APP_ICON -> true;
      default -> false;
    };
  }

  private static String text(PlacedControl widget) {
    return switch (widget.kind()) {
      case FIELD, PASSWORD -> widget.value().isEmpty() ? widget.label() : widget.value();
      case SLIDER -> widget.value() + ".0";
      case SELECT, IMAGE, BACK, BAR, DIALOG -> "";
      default -> widget.label();
    };
  }

  private static String className(Kind kind) {
    return switch (kind) {
      case TEXT, TITLE, APP_ICON -> "android.widget.TextView";
      case IMAGE -> "android.widget.ImageView";
      case SPINNER -> "android.widget.ProgressBar";
      case BUTTON -> "android.widget.Button";
      case FIELD, PASSWORD -> "android.widget.EditText";
      case CHECKBOX -> "android.widget.CheckBox";
      case SWITCH -> "android.widget.Switch";
      case SELECT -> "android.widget.Spinner";
      case SLIDER -> "android.widget.SeekBar";
      case ROW, DIALOG -> "android.widget.LinearLayout";
      case BAR, KEYBOARD, KEY -> "android.view.ViewGroup";
      case BACK -> "android.widget.ImageButton";
      case SCROLL -> "android.widget.ScrollView";
      case LIST -> "androidx.recyclerview.widget.RecyclerView";
      case MENU -> "android.widget.ListView";
      case TOAST -> "android.widget.Toast";
      case OPTION -> "android.widget.CheckedTextView";
    };
  }
}
