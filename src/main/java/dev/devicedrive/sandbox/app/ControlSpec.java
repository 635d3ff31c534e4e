package dev.devicedrive.sandbox.app;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;

/**
 * A control as the app describes it. A label may name variables, as in {@code Total: {total}}.
 *
 * @param variable where its value is kept
 * @param enter the id of the control that the Enter key moves to or presses
 * @param shown the condition, as in {@link Rule#when}, under which it exists
 * @param order moves it before or after its neighbours, which have 0
 * @param gap extra space above it
 * @param accepts a regular expression for the text that a field takes; it ignores any other
 * @param needsFocus whether a field ignores a driver's text until it has the focus, as Flutter's do
 * @param deep whether it lies deeper in the tree than a driver reads by default
 */
public record ControlSpec(
    Kind kind,
    String id,
    String label,
    Style style,
    String variable,
    String enter,
    List<String> options,
    Map<String, String> shown,
    Map<String, String> enabled,
    List<Rule> tap,
    int order,
    int gap,
    String accepts,
    boolean needsFocus,
    boolean deep) {
  /** What a control is. Those from {@code BAR} on are made by the layout. */
  public enum Kind {
    TEXT,
    IMAGE,
    SPINNER,
    BUTTON,
    FIELD,
    PASSWORD,
    CHECKBOX,
    SWITCH,
    SELECT,
    SLIDER,
    ROW,
    BAR,
    TITLE,
    BACK,
    SCROLL,
    LIST,
    DIALOG,
    MENU,
    OPTION,
    KEYBOARD,
    KEY,
    APP_ICON,
    TOAST
  }

  /** How a text or a button looks. */
  public enum Style {
    PLAIN,
    LARGE,
    STRONG,
    MUTED,
    NOTE,
    ERROR,
    PRIMARY,
    LINK
  }

  public ControlSpec {
    id = requireNonNullElse(id, "");
    label = requireNonNullElse(label, "");
    style = requireNonNullElse(style, Style.PLAIN);
    variable = requireNonNullElse(variable, "");
    enter = requireNonNullElse(enter, "");
    accepts = requireNonNullElse(accepts, "");
    options = requireNonNullElse(options, List.of());
    shown = requireNonNullElse(shown, Map.of());
    enabled = requireNonNullElse(enabled, Map.of());
    tap = requireNonNullElse(tap, List.of());
  }

  static ControlSpec of(Kind kind, String id) {
    return new ControlSpec(
        kind,
        id,
        "",
        Style.PLAIN,
        "",
        "",
        List.of(),
        Map.of(),
        Map.of(),
        List.of(),
        0,
        0,
        "",
        false,
        false);
  }

  ControlSpec named(String name) {
    String own = id.isEmpty() ? name : id;
    return new ControlSpec(
        kind,
        own,
        label,
        style,
        variable,
        enter,
        options,
        shown,
        enabled,
        tap,
        order,
        gap,
        accepts,
        needsFocus,
        deep);
  }
}
