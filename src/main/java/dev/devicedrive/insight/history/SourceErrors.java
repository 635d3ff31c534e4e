package dev.devicedrive.insight.history;

import dev.devicedrive.core.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The sources that one call could not read. Its reply names them beside what it did read. */
public final class SourceErrors {
  private static final int MOST_SHOWN = 5;

  private final List<SourceError> errors = new ArrayList<>();

  private record SourceError(String source, Failure failure) {}

  /** What the source gives, or empty if it fails. */
  public <T> Optional<T> reading(String source, Supplier<Optional<T>> read) {
    try {
      return read.get();
    } catch (Failure failure) {
      add(source, failure);
      return Optional.empty();
    }
  }

  public void add(String source, Failure failure) {
    errors.add(new SourceError(source, failure));
  }

  public boolean has(String source) {
    return errors.stream().anyMatch(error -> error.source().equals(source));
  }

  /** Adds {@code errors} to the reply if there are any, and returns the reply. */
  public ObjectNode addTo(ObjectNode reply) {
    for (SourceError error : errors.subList(0, Math.min(errors.size(), MOST_SHOWN))) {
      reply
          .withArray("errors")
          .addObject()
          .put("source", error.source())
          .setAll(error.failure().toJson());
    }
    return errors.size() > MOST_SHOWN ? reply.put("moreErrors", errors.size() - MOST_SHOWN) : reply;
  }
}
