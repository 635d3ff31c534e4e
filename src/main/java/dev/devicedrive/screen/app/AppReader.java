package dev.devicedrive.screen.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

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
        new AppSource(source, tree, builder, new Selectors(tree, mapping, widgets)));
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

  private record AppSource(String xml, XmlTree tree, ElementBuilder builder, Selectors locators)
      implements ScreenSource {
    @Override
    public List<Selector> selectors(Element element) {
      Role role = element.role();
      boolean needed = role.takesText() || role == Role.SELECT || role == Role.SLIDER;
      return builder.handle(element).map(node -> locators.of(node, needed)).orElse(List.of());
    }

    @Override
    public Optional<Cover> coverOf(Element element) {
      return builder.coverOf(element);
    }

    @Override
    public Rect clearArea(Element element) {
      return builder.clearArea(element);
    }

    @Override
    public int depth() {
      return tree.nodes().stream().mapToInt(node -> node.depth).max().orElse(0);
    }

    @Override
    public OptionalInt heldLength(Element field) {
      return OptionalInt.of(builder.widget(field).value.length());
    }

    @Override
    public boolean mayShowPlaceholder(Element field) {
      return builder
          .widget(field)
          .handle
          .first("showing-hint", "hint", "placeholderValue")
          .isEmpty();
    }

    @Override
    public Optional<Point> hideKeyboardKey() {
      return tree.nodes().stream()
          .filter(node -> node.tag.endsWith("TypeKeyboard"))
          .flatMap(keyboard -> tree.subtree(keyboard).stream())
          .filter(key -> key.get("name").equalsIgnoreCase("Hide keyboard"))
          .findFirst()
          .map(key -> NodeBounds.of(key).centre());
    }

    @Override
    public String stored(UnaryOperator<String> redact) {
      return StoredXml.of(xml, tree, redact);
    }

    /** The source may hold a password. */
    @Override
    public String toString() {
      return "AppSource";
    }
  }
}
