package dev.devicedrive.screen;

import dev.devicedrive.core.Utf8;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a screen was read from. Its work is done on demand, since a step needs little of it. */
public interface Source {
  /** Locators that are proven to find this element and no other, best first; maybe none. */
  List<Selector> selectors(Element element);

  /** The source to store, with password fields masked and {@code redact} applied to its text. */
  Utf8 stored(UnaryOperator<String> redact);

  /** For web pages, whose stored form is stripped: the whole source, made safe in the same way. */
  default Optional<String> storedInFull(UnaryOperator<String> redact) {
    return Optional.empty();
  }
}
