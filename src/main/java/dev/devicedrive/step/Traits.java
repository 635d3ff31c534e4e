package dev.devicedrive.step;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a step declares about itself.
 *
 * @param sensitiveFields the fields of its JSON that may hold a secret. They are stored masked
 *     until the step has shown that they do not
 */
public record Traits(Set<Trait> flags, List<String> sensitiveFields) {
  Traits withIf(boolean applies, Trait trait) {
    return applies
        ? new Traits(
            Stream.concat(flags.stream(), Stream.of(trait)).collect(Collectors.toUnmodifiableSet()),
            sensitiveFields)
        : this;
  }
}
