package dev.devicedrive.device.webdriver.state;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One setting of a phone, with its values as text.
 *
 * @param name that under which its original value is stored
 * @param reader empty where the phone does not say
 * @param usual for a setting that no driver can read, the value that it is put back to
 */
record Setting(
    String name,
    Supplier<Optional<String>> reader,
    Consumer<String> writer,
    Optional<String> usual) {
  Setting(String name, Supplier<Optional<String>> reader, Consumer<String> writer) {
    this(name, reader, writer, Optional.empty());
  }

  static Setting unreadable(String name, String usual, Consumer<String> writer) {
    return new Setting(name, Optional::empty, writer, Optional.of(usual));
  }
}
