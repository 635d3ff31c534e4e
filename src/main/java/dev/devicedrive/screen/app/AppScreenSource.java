package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a native screen was read from.
 *
 * @param widgets one for each node, in document order
 */
record AppScreenSource(
    String xml, XmlTree tree, List<Widget> widgets, ElementBuilder builder, Selectors locators)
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
  public boolean mayBeOnTop(Element covered) {
    HitTest.Obstacle obstacle = builder.widget(covered).obstacle;
    return obstacle != null && obstacle.stacking() == Stacking.UNKNOWN;
  }

  @Override
  public Optional<String> incomplete() {
    if (tree.cut()) {
      return Optional.of("the driver's page source stops short");
    }
    return widgets.stream()
        .filter(view -> view.role == Role.WEBVIEW && view.node.children.isEmpty())
        .filter(view -> !view.showing.isEmpty() && !view.is(Trait.NOISE))
        .filter(
            view -> !view.states.contains(State.COVERED) && !view.states.contains(State.OFFSCREEN))
        .findAny()
        .map(
            view -> "the page source has nothing of what a web view shows (switch to its context)");
  }

  @Override
  public String placeholder(Element field) {
    XmlNode node = builder.widget(field).handle;
    return Labels.tidy(
        Passwords.showsPlaceholder(node)
            ? node.first("hint", "placeholderValue", "text")
            : node.first("hint", "placeholderValue"));
  }

  @Override
  public List<IdNode> nodesWithId(String id) {
    return widgets.stream()
        .filter(
            widget ->
                widget.id.equals(id)
                    || widget.node.get("resource-id").equals(id)
                    || isContainerNamed(widget, id))
        .filter(
            widget ->
                Stream.iterate(widget.node, Objects::nonNull, node -> node.parent)
                    .noneMatch(node -> widgets.get(node.order).is(Trait.NOISE)))
        .map(this::idNode)
        .toList();
  }

  /** On iOS a name that equals the label is not taken for an id, but a container has no other. */
  private boolean isContainerNamed(Widget widget, String name) {
    return widget.node.get("name").equals(name)
        && !widget.isControl()
        && !widget.node.children.isEmpty()
        && tree.subtree(widget.node).stream()
            .noneMatch(inner -> !inner.equals(widget.node) && inner.get("name").equals(name));
  }

  private IdNode idNode(Widget widget) {
    String text =
        tree.subtree(widget.node).stream()
            .map(node -> widgets.get(node.order))
            .filter(inner -> inner.isPassive() && !inner.is(Trait.NOISE) && !inner.label.isEmpty())
            .map(inner -> inner.label)
            .distinct()
            .collect(Collectors.joining(Labels.JOINT));
    boolean offscreen = widget.states.contains(State.OFFSCREEN);
    boolean hasArea = !widget.showing.isEmpty() && (offscreen || !widget.is(Trait.HIDDEN));
    return new IdNode(builder.place(widget.node), text, hasArea, offscreen);
  }

  @Override
  public Rect clearArea(Element element) {
    return builder.clearArea(element);
  }

  @Override
  public boolean isCheckable(Element button) {
    return builder.widget(button).handle.is("checkable");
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
    return builder.widget(field).handle.first("showing-hint", "hint", "placeholderValue").isEmpty();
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
    return "AppScreenSource";
  }
}
