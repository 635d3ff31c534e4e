package dev.devicedrive.screen.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** UiAutomator2's source, with class-named or {@code <node>} tags. */
final class AndroidMapping implements SourceMapping {
  private static final String ID_MARK = ":id/";
  private static final String TOAST = "android.widget.Toast";
  private static final Pattern SWITCH_STATE = Pattern.compile("(^| )(ON|OFF)$|^(On|Off)$");
  private static final Set<String> BARS =
      Set.of("toolbar", "action_bar", "collapsing_toolbar", "topAppBar");

  /** By the end of the class name, since apps and libraries subclass the stock widgets. */
  private static final List<Map.Entry<String, Role>> CLASSES =
      List.of(
          Map.entry("EditText", Role.TEXTFIELD),
          Map.entry("AutoCompleteTextView", Role.TEXTFIELD),
          Map.entry("AutoComplete", Role.TEXTFIELD),
          Map.entry("CheckBox", Role.CHECKBOX),
          Map.entry("RadioButton", Role.RADIO),
          Map.entry("Switch", Role.SWITCH),
          Map.entry("SwitchCompat", Role.SWITCH),
          Map.entry("SwitchMaterial", Role.SWITCH),
          Map.entry("ToggleButton", Role.SWITCH),
          Map.entry("SeekBar", Role.SLIDER),
          Map.entry("RatingBar", Role.SLIDER),
          Map.entry("Spinner", Role.SELECT),
          Map.entry("Tab", Role.TAB),
          Map.entry("Button", Role.BUTTON),
          Map.entry("RecyclerView", Role.LIST),
          Map.entry("ListView", Role.LIST),
          Map.entry("GridView", Role.LIST),
          Map.entry("NumberPicker", Role.LIST),
          Map.entry("WebView", Role.WEBVIEW),
          Map.entry("ImageView", Role.IMAGE),
          Map.entry("Image", Role.IMAGE));

  private final Map<String, Optional<Role>> roles = new HashMap<>();
  private final Map<XmlNode, Boolean> tabStrips = new HashMap<>();
  private final XmlNode root;
  private final List<XmlNode> windows;
  private final Rect viewport;

  /** 0 where the source does not say. */
  private final int statedWidth;

  AndroidMapping(XmlNode root) {
    this.root = root;
    this.windows = root.has("class") && root.has("bounds") ? List.of(root) : root.children;
    int width = NodeBounds.number(root.get("width"));
    int height = NodeBounds.number(root.get("height"));
    this.statedWidth = width;
    for (XmlNode window : windows) {
      width = Math.max(width, NodeBounds.of(window).right());
      height = Math.max(height, NodeBounds.of(window).bottom());
    }
    this.viewport = new Rect(0, 0, width, height);
  }

  @Override
  public Platform platform() {
    return Platform.ANDROID;
  }

  @Override
  public Rect viewport() {
    return viewport;
  }

  @Override
  public String app() {
    return windows.stream()
        .filter(window -> !kind(window).equals(TOAST))
        .map(window -> window.get("package"))
        .filter(name -> !name.isEmpty())
        .reduce((first, next) -> first.equals("com.android.systemui") ? next : first)
        .orElse("");
  }

  @Override
  public String kind(XmlNode node) {
    String name = node.get("class");
    return name.isEmpty() ? node.tag : name;
  }

  @Override
  public Widget describe(XmlNode node, Widget parent) {
    Widget widget = new Widget(node);
    String kind = kind(node);
    boolean clickable = node.is("clickable") || node.is("long-clickable");
    widget.bounds = NodeBounds.of(node);
    widget.id = shortId(node.get("resource-id"));
    widget.role = role(widget, kind, clickable);
    name(widget, kind);
    widget.mark(Trait.HIDDEN, node.isNot("displayed") || node.isNot("visible-to-user"));
    widget.mark(Trait.INERT, !clickable);
    widget.mark(Trait.BAR, BARS.contains(widget.id) || kind.endsWith("Toolbar"));
    widget.mark(
        Trait.TITLE,
        widget.id.equals("alertTitle") || (widget.is(Trait.BAR) && widget.isPassive()));
    widget.mark(Trait.MODAL, widget.role == Role.DIALOG && hasContentView(node));
    if (widget.isControl()) {
      widget.mark(State.CHECKED, node.is("checked"));
      widget.mark(State.SELECTED, node.is("selected"));
      widget.mark(State.FOCUSED, node.is("focused"));
      widget.mark(State.DISABLED, node.isNot("enabled"));
    } else {
      widget.mark(State.SCROLLABLE, node.is("scrollable"));
    }
    if (kind.endsWith("ProgressBar")) {
      progress(widget);
    }
    return widget;
  }

  private @Nullable Role role(Widget widget, String kind, boolean clickable) {
    XmlNode node = widget.node;
    Role role = roles.computeIfAbsent(kind, AndroidMapping::byClass).orElse(null);
    if (Passwords.isField(node)) {
      return Role.PASSWORD;
    }
    if (kind.equals(TOAST)) {
      return Role.TOAST;
    }
    if (node.get("resource-id").equals("android:id/inputArea")) {
      return Role.KEYBOARD;
    }
    if (root.equals(node.parent) && floats(widget.bounds) && !node.children.isEmpty()) {
      return Role.DIALOG;
    }
    if (role == Role.LIST || role == Role.WEBVIEW) {
      return role;
    }
    if (role != null && role != Role.BUTTON && role.isControl()) {
      return role;
    }
    if (node.is("checkable") && (role != Role.BUTTON || !kind.equals("android.widget.Button"))) {
      return Role.CHECKBOX;
    }
    if (node.is("scrollable") && !node.children.isEmpty()) {
      return Role.LIST;
    }
    if ((clickable || node.is("selected")) && node.parent != null && isTabStrip(node.parent)) {
      return Role.TAB;
    }
    if (clickable || isTouchable(node)) {
      return Role.BUTTON;
    }
    boolean named = node.has("text") || node.has("content-desc");
    if (role == Role.BUTTON) {
      // Compose states a clickable's role by an empty child of that class.
      return named || node.has("resource-id") ? role : null;
    }
    if (!named) {
      return null;
    }
    return node.is("heading") ? Role.HEADING : role == null ? Role.TEXT : role;
  }

  private static Optional<Role> byClass(String kind) {
    return CLASSES.stream()
        .filter(entry -> kind.endsWith(entry.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /**
   * Whether the children look like tabs: side by side, exactly one selected, and the others
   * clickable. The selected tab is often not clickable.
   */
  private boolean isTabStrip(XmlNode parent) {
    return tabStrips.computeIfAbsent(
        parent,
        strip -> {
          List<XmlNode> tabs = strip.children;
          return tabs.size() > 1
              && tabs.stream().allMatch(tab -> tab.is("selected") || tab.is("clickable"))
              && tabs.stream().filter(tab -> tab.is("selected")).count() == 1
              && tabs.stream().map(tab -> NodeBounds.of(tab).y()).distinct().count() == 1;
        });
  }

  private static void name(Widget widget, String kind) {
    XmlNode node = widget.node;
    String description = Labels.tidy(node.get("content-desc"));
    String text = node.get("text");
    if (widget.isField()) {
      boolean placeholder = Passwords.showsPlaceholder(node);
      widget.value = placeholder ? "" : text;
      text = placeholder && widget.role != Role.PASSWORD ? text : node.get("hint");
    } else if (widget.role == Role.SLIDER || widget.role == Role.SELECT) {
      widget.value = Labels.tidy(text);
      text = node.get("hint");
    } else if (widget.role == Role.SWITCH) {
      text = SWITCH_STATE.matcher(text).replaceFirst("");
    }
    text = Labels.tidy(text);
    if (text.isEmpty() || (!description.isEmpty() && kind.contains("Image"))) {
      widget.label = description;
    } else if (description.isEmpty() || description.equalsIgnoreCase(text)) {
      widget.label = text;
    } else if (widget.isControl() && !LabelMerger.isIdentifier(description)) {
      widget.label = text + Labels.JOINT + description;
    } else {
      widget.label = text;
      widget.id = widget.id.isEmpty() ? description : widget.id;
    }
  }

  /** The source does not say "indeterminate": a spinner is round and reports no amount. */
  private static void progress(Widget widget) {
    String amount = widget.node.get("text");
    Rect bounds = widget.bounds;
    widget.role = Role.IMAGE;
    widget.label = Labels.tidy(widget.node.get("content-desc"));
    widget.value = amount;
    widget.mark(Trait.SPINNER, amount.isEmpty() && bounds.width() < bounds.height() * 12);
  }

  private boolean floats(Rect window) {
    return window.x() > 0 && window.y() > 0 && (statedWidth == 0 || window.right() < statedWidth);
  }

  /** A dialog's window has a content view, as an activity's has; a pop-up's has none. */
  private static boolean hasContentView(XmlNode node) {
    return node.get("resource-id").equals("android:id/content")
        || node.children.stream().anyMatch(AndroidMapping::hasContentView);
  }

  /**
   * React Native does not mark its touchables as clickable, so a view with a test id and a single
   * text child is taken for one.
   */
  private static boolean isTouchable(XmlNode node) {
    return node.children.size() == 1
        && node.children.get(0).has("text")
        && node.children.get(0).children.isEmpty()
        && !node.children.get(0).is("clickable")
        && LabelMerger.isIdentifier(node.get("content-desc"));
  }

  private static String shortId(String id) {
    // The resource shrinker gives every view of an app this one name.
    if (id.contains("resource_name_obfuscated") || id.endsWith("(name removed)")) {
      return "";
    }
    int mark = id.indexOf(ID_MARK);
    return mark < 0 ? id : id.substring(mark + ID_MARK.length());
  }

  @Override
  public List<Strategy> strategies(XmlNode node) {
    List<Strategy> strategies = new ArrayList<>();
    strategies.add(
        new Strategy("content-desc", new Selector("accessibility id", node.get("content-desc"))));
    // The driver adds the app's package to an id that has none, so it would not find a bare test
    // tag by id.
    if (node.get("resource-id").contains(ID_MARK)) {
      strategies.add(new Strategy("resource-id", new Selector("id", node.get("resource-id"))));
    }
    return strategies;
  }

  @Override
  public List<String> naming() {
    return List.of("text", "content-desc", "hint", "resource-id");
  }
}
