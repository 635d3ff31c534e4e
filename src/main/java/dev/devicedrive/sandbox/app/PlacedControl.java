package dev.devicedrive.sandbox.app;

import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import java.util.List;
import java.util.stream.Stream;

/**
 * A control in its place, with its present text and state.
 *
 * @param value as the screen shows it, so a password is already masked
 * @param product the index of the product that it is about, or -1
 */
public record PlacedControl(
    ControlSpec control,
    String label,
    String value,
    Box box,
    boolean enabled,
    boolean focused,
    int product,
    List<PlacedControl> children) {
  static PlacedControl plain(
      Kind kind, String id, String label, Box box, List<PlacedControl> children) {
    return new PlacedControl(ControlSpec.of(kind, id), label, "", box, true, false, -1, children);
  }

  public Kind kind() {
    return control.kind();
  }

  public String id() {
    return control.id();
  }

  /** What tells it from the other widgets of its screen, wherever it has scrolled to. */
  public String key() {
    return id() + "/" + product;
  }

  public boolean isChecked() {
    return value.equals("true");
  }

  public boolean isField() {
    return kind() == Kind.FIELD || kind() == Kind.PASSWORD;
  }

  /** Whether it takes a touch itself, rather than leaving it to what lies behind. */
  public boolean isTouchable() {
    return switch (kind()) {
      case TEXT, IMAGE, SPINNER, BAR, TITLE, SCROLL, LIST, DIALOG, MENU, TOAST -> false;
      case ROW -> !control.tap().isEmpty();
      default -> true;
    };
  }

  /** This widget and all inside it, parents first. */
  public Stream<PlacedControl> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(PlacedControl::all));
  }

  PlacedControl with(List<PlacedControl> inside) {
    return new PlacedControl(control, label, value, box, enabled, focused, product, inside);
  }
}
