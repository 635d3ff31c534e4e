package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An element of a page source.
 *
 * @param key what tells it from the other nodes of its screen, across reads
 * @param box its bounds in points
 * @param widget what it stands for; null for a wrapper
 */
public record SourceElement(
    String key,
    String tag,
    Map<String, String> attributes,
    Box box,
    @Nullable PlacedControl widget,
    List<SourceElement> children) {
  /** The tree that the phone's driver would report. */
  public static SourceElement of(ScreenState screenState, TreeSettings settings) {
    SourceElement root =
        screenState.display().isIos()
            ? new IosTree(screenState, settings.systemAlerts()).root()
            : new AndroidTree(screenState).root();
    return root.cut(settings.maxDepth());
  }

  /** This node inside so many views, each made from its key and the node that it holds. */
  SourceElement nested(int levels, BiFunction<String, SourceElement, SourceElement> view) {
    SourceElement outer = this;
    for (int level = 0; level < levels; level++) {
      outer = view.apply(key + "/" + level, outer);
    }
    return outer;
  }

  private SourceElement cut(int levels) {
    List<SourceElement> kept =
        levels <= 0 ? List.of() : children.stream().map(child -> child.cut(levels - 1)).toList();
    return new SourceElement(key, tag, attributes, box, widget, kept);
  }

  /** This tree without one attribute. */
  public SourceElement without(String attribute) {
    Map<String, String> kept = new LinkedHashMap<>(attributes);
    kept.remove(attribute);
    return new SourceElement(
        key,
        tag,
        kept,
        box,
        widget,
        children.stream().map(child -> child.without(attribute)).toList());
  }

  /** An attribute, or the empty string. */
  public String get(String name) {
    return attributes.getOrDefault(name, "");
  }

  /** XCUITest tells this when asked, but not in its source. */
  public boolean isFocused() {
    return widget != null && widget.focused();
  }

  /** This node and all below it, in document order. */
  public Stream<SourceElement> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(SourceElement::all));
  }

  public String toXml() {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write(xml, "");
    return xml.toString();
  }

  private void write(StringBuilder xml, String indent) {
    xml.append(indent).append('<').append(tag);
    attributes.forEach(
        (name, value) ->
            xml.append(' ')
                .append(name)
                .append("=\"")
                .append(MarkupEscapes.escape(value))
                .append('"'));
    if (children.isEmpty()) {
      xml.append("/>\n");
      return;
    }
    xml.append(">\n");
    children.forEach(child -> child.write(xml, indent + "  "));
    xml.append(indent).append("</").append(tag).append(">\n");
  }
}
