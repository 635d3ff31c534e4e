package dev.devicedrive.screen.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import java.util.ArrayList;
import java.util.List;

/** Reads a native app's page source, whichever driver wrote it. */
public final class AppReader {
  private AppReader() {}

  /**
   * Reads one source.
   *
   * @throws Failure {@code UPSTREAM_ERROR} if the driver's read failed, which is worth a retry;
   *     {@code LIMIT_EXCEEDED} if the source is too large or too deep
   */
  public static Screen read(String source) {
    if (source.length() > Limits.SOURCE_CHARS) {
      throw XmlTree.tooLarge("has more than " + Limits.SOURCE_CHARS + " characters");
    }
    XmlTree tree = XmlTree.parse(source);
    if (tree.nodes().isEmpty()) {
      throw failedRead(source.isBlank() ? "is empty" : "is not XML");
    }
    SourceMapping mapping = mapping(tree);
    List<Widget> widgets = describe(tree, mapping);
    new Visibility(widgets, mapping.viewport()).judge();
    WidgetMerger merger = new WidgetMerger(widgets, mapping.viewport());
    ElementBuilder builder = new ElementBuilder(tree, mapping, merger.lines());
    List<Element> elements = builder.elements();
    if (elements.isEmpty() && !hasWindow(widgets)) {
      throw failedRead("has no window and no elements");
    }
    return new Screen(
        mapping.platform(),
        mapping.viewport(),
        elements,
        mapping.app(),
        "",
        builder.title(),
        merger.busy(),
        new AppScreenSource(source, tree, widgets, builder, new Selectors(tree, mapping, widgets)));
  }

  private static SourceMapping mapping(XmlTree tree) {
    for (XmlNode node : tree.nodes()) {
      if (node.tag.startsWith(IosMapping.PREFIX)
          || node.get("type").startsWith(IosMapping.PREFIX)) {
        return new IosMapping(tree);
      }
      if (node.tag.equals("hierarchy")
          || node.tag.startsWith("android.")
          || node.get("class").startsWith("android.")) {
        return new AndroidMapping(tree.nodes().get(0));
      }
    }
    return new GenericMapping(tree);
  }

  private static List<Widget> describe(XmlTree tree, SourceMapping mapping) {
    List<Widget> widgets = new ArrayList<>(tree.nodes().size());
    for (XmlNode node : tree.nodes()) {
      Widget parent = node.parent == null ? new Widget(node) : widgets.get(node.parent.order);
      widgets.add(mapping.describe(node, parent));
    }
    return widgets;
  }

  /** A game or a splash screen has a window with nothing to list; a failed read has none. */
  private static boolean hasWindow(List<Widget> widgets) {
    return widgets.stream()
        .skip(1)
        .anyMatch(widget -> !widget.bounds.isEmpty() && !widget.node.tag.endsWith("TypeAny"));
  }

  private static Failure failedRead(String how) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "The driver could not read the screen: its page source " + how + ".",
        "Call screen again; if it goes on, use pngOnly and act by x and y, or relaunch the app.");
  }
}
