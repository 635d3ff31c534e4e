package dev.devicedrive.screen;

import java.util.Optional;

/** Tells the native controls whose value is set by turning them. */
public final class Wheels {
  private Wheels() {}

  /** Android's NumberPicker, or a wheel of an iOS picker. */
  public static boolean isWheel(Element element) {
    String kind = element.place().kind();
    return kind.endsWith("NumberPicker") || kind.endsWith("PickerWheel");
  }

  /** The wheel that the element is, or is a part of. */
  public static Optional<Element> around(Screen screen, Element element) {
    return screen.outward(element).filter(Wheels::isWheel).findFirst();
  }
}
