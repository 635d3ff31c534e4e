package dev.devicedrive.core;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Text in which secrets have been masked. Replies and files take this type and not {@code String},
 * so text that has skipped the {@link Redactor} does not compile.
 */
public final class RedactedText {
  private final String text;

  RedactedText(String text) {
    this.text = text;
  }

  /**
   * For text that is made only of our own words and of what was redacted before it was stored.
   * {@code ArchitectureTest} lists who may call this.
   */
  @JsonCreator
  public static RedactedText alreadyRedacted(String text) {
    return new RedactedText(text);
  }

  @JsonValue
  public String text() {
    return text;
  }

  /** The text up to this index. */
  public RedactedText prefix(int end) {
    return new RedactedText(text.substring(0, end));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RedactedText that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
