package dev.devicedrive.screen.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source from an unknown driver, read by what its tags and attributes commonly mean. */
final class GenericMapping implements SourceMapping {
  private static final List<Map.Entry<String, Role>> WORDS =
      List.of(
          Map.entry("input", Role.TEXTFIELD),
          Map.entry("field", Role.TEXTFIELD),
          Map.entry("edit", Role.TEXTFIELD),
          Map.entry("checkbox", Role.CHECKBOX),
          Map.entry("radio", Role.RADIO),
          Map.entry("switch", Role.SWITCH),
          Map.entry("slider", Role.SLIDER),
          Map.entry("button", Role.BUTTON),
          Map.entry("item", Role.BUTTON),
          Map.entry("cell", Role.BUTTON),
          Map.entry("link", Role.LINK),
          Map.entry("list", Role.LIST),
          Map.entry("webview", Role.WEBVIEW),
          Map.entry("image", Role.IMAGE));

  private final XmlTree tree;

  GenericMapping(XmlTree tree) {
    this.tree = tree;
  }

  @Override
  public Platform platform() {
    boolean labelled = tree.nodes().stream().anyMatch(n -> n.has("label") && n.has("name"));
    return labelled ? Platform.IOS : Platform.ANDROID;
  }

  /** Nothing says which node is the window, so the screen is taken to hold them all. */
  @Override
  public Rect viewport() {
    int width = 0;
    int height = 0;
    for (XmlNode node : tree.nodes()) {
      Rect frame = NodeBounds.of(node);
      width = Math.max(width, frame.right());
      height = Math.max(height, frame.bottom());
    }
    return new Rect(0, 0, width, height);
  }

  @Override
  public String app() {
    return tree.nodes().get(0).first("package", "bundleId");
  }

  @Override
  public String kind(XmlNode node) {
    String kind = node.first("class", "type");
    return kind.isEmpty() ? node.tag : kind;
  }

  @Override
  public Widget describe(XmlNode node, Widget parent) {
    Widget widget = new Widget(node);
    String text = node.has("text") ? node.get("text") : node.content;
    widget.bounds = NodeBounds.of(node);
    widget.id = node.first("id", "resource-id");
    widget.label = Labels.tidy(node.first("label", "content-desc", "name", "title", "hint"));
    widget.value = node.get("value");
    widget.role = role(node, !widget.label.isEmpty() || !text.isBlank());
    if (widget.isField()) {
      widget.value = widget.value.isEmpty() ? text : widget.value;
    } else if (!text.isBlank()) {
      widget.id = widget.id.isEmpty() ? widget.label : widget.id;
      widget.label = Labels.tidy(text);
    }
    widget.mark(Trait.HIDDEN, node.isNot("visible") || node.isNot("displayed"));
    widget.mark(State.CHECKED, node.is("checked"));
    widget.mark(State.SELECTED, node.is("selected"));
    widget.mark(State.FOCUSED, node.is("focused"));
    widget.mark(State.DISABLED, node.isNot("enabled"));
    widget.mark(State.SCROLLABLE, node.is("scrollable"));
    return widget;
  }

  private @Nullable Role role(XmlNode node, boolean named) {
    if (Passwords.isField(node)) {
      return Role.PASSWORD;
    }
    String kind = kind(node).toLowerCase(Locale.ROOT);
    for (Map.Entry<String, Role> word : WORDS) {
      if (kind.contains(word.getKey())) {
        return word.getValue();
      }
    }
    if (node.is("clickable")) {
      return Role.BUTTON;
    }
    return named && node.parent != null ? Role.TEXT : null;
  }

  /** What an unknown driver's own strategies match cannot be proven, which leaves XPath. */
  @Override
  public List<Strategy> strategies(XmlNode node) {
    return List.of();
  }

  @Override
  public List<String> naming() {
    return List.of("id", "resource-id", "label", "content-desc", "name", "text");
  }
}
