package dev.devicedrive.session.record;

import java.util.Optional;

/**
 * How an iteration went.
 *
 * @param millis how long it took; empty for a hop of {@code goTo}
 * @param hash that of the screen on which it ended; empty text where that could not be read
 * @param notes empty unless it was a step that ran to its end
 * @param nextRef the first ref number that had not been given out, for a server that takes the
 *     session up
 */
public record IterationOutcome(
    Optional<StoredFailure> failure,
    Optional<Long> millis,
    String hash,
    Optional<StepNotes> notes,
    Optional<Integer> nextRef) {}
