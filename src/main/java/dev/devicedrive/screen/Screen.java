package dev.devicedrive.screen;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Redactor;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One reading of the device.
 *
 * @param viewport what the device shows, in the driver's units
 * @param elements in reading order, each container before its contents
 * @param app the package, bundle id or web origin; empty where the source does not say
 * @param url the page's address; empty for an app
 * @param title the page's or navigation bar's title; empty where there is none
 * @param busy whether a spinner shows or the page is still loading
 * @param derived what has been worked out from it
 */
public record Screen(
    Platform platform,
    Rect viewport,
    List<Element> elements,
    String app,
    String url,
    String title,
    boolean busy,
    ScreenSource source,
    ScreenCache derived) {

  public Screen(
      Platform platform,
      Rect viewport,
      List<Element> elements,
      String app,
      String url,
      String title,
      boolean busy,
      ScreenSource source) {
    this(platform, viewport, elements, app, url, title, busy, source, new ScreenCache());
  }

  private record Keyboards(List<Element> all) {}

  /** The elements of one role that are on the screen. */
  public Stream<Element> showing(Role role) {
    return elements.stream().filter(e -> e.role() == role && !e.is(State.OFFSCREEN));
  }

  /** As {@code redact}, also masking a text that is all that one of its secret fields holds. */
  public UnaryOperator<String> withSecretFields(UnaryOperator<String> redact) {
    Set<String> held =
        elements.stream()
            .filter(field -> !field.value().isBlank() && !field.shownValue().equals(field.value()))
            .map(field -> field.value().strip())
            .collect(Collectors.toSet());
    return text -> held.contains(text.strip()) ? Redactor.MASK : redact.apply(text);
  }

  /** The listed element and those that contain it, innermost first. */
  public Stream<Element> outward(Element element) {
    return Stream.iterate(element.index(), i -> i >= 0, i -> elements.get(i).parent())
        .map(elements::get);
  }

  /**
   * Whether the element, or the list that has it off the screen, lies under something other than
   * the keyboard, which a step can get around.
   */
  public boolean isHidden(Element element) {
    Element shown =
        outward(element).filter(around -> !around.is(State.OFFSCREEN)).findFirst().orElse(element);
    return shown.is(State.COVERED)
        && derived
            .get(Keyboards.class, () -> new Keyboards(showing(Role.KEYBOARD).toList()))
            .all()
            .stream()
            .noneMatch(keys -> keys.bounds().contains(shown.touch()));
  }
}
