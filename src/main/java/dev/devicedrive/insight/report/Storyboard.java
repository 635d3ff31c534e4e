package dev.devicedrive.insight.report;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.insight.report.Card.Note;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Lays a session's iterations out as cards. A step that acts is shown on the screen that it acted
 * on, which is the previous iteration's screenshot; one that only looks, on the screen that it saw.
 */
final class Storyboard {
  private static final int LONGEST_NOTE = 600;
  private static final Set<String> LOOKING = Set.of("", "expect", "wait", "scrollTo");
  private static final Set<String> TOUCHING = Set.of("tap", "doubleTap", "longPress", "back");

  private final Album album;
  private final String prefix;
  private final Map<Integer, List<Note>> remarks;
  private final long slowest;

  /** The latest screenshot, unless the screen may have changed since, and that screen's hash. */
  private @Nullable Frame current;

  private String currentHash = "";

  private Storyboard(Album album, String prefix, Map<Integer, List<Note>> remarks, long slowest) {
    this.album = album;
    this.prefix = prefix;
    this.remarks = remarks;
    this.slowest = slowest;
  }

  /**
   * One card for each iteration, and one for the last screen where no verdict shows it.
   *
   * @param prefix starts each card's id, which tells the sessions of one page apart
   * @param remarks what a run has to add, by the number of the iteration
   */
  static List<Card> of(
      List<Iteration> iterations, Album album, String prefix, Map<Integer, List<Note>> remarks) {
    long slowest = iterations.stream().mapToLong(each -> each.millis().orElse(0L)).max().orElse(0);
    return new Storyboard(album, prefix, remarks, Math.max(1, slowest)).cards(iterations);
  }

  private List<Card> cards(List<Iteration> iterations) {
    List<Card> cards = new ArrayList<>();
    int previous = 0;
    for (Iteration iteration : iterations) {
      if (iteration.number() != previous + 1) {
        current = null;
      }
      previous = iteration.number();
      cards.add(iteration.isVerdict() ? verdict(iteration) : step(iteration));
    }
    Frame last = current;
    if (last != null) {
      album.prefer(last.shot());
      if (cards.get(cards.size() - 1).before() != null) {
        List<Sentence.Piece> words = Sentence.plain("Last screen");
        cards.add(
            new Card(prefix + "last", "", words, Tone.PLAIN, "", 0, List.of(), last, null, last));
      }
    }
    return cards;
  }

  private Card verdict(Iteration iteration) {
    List<Note> notes = damage(iteration);
    add(notes, Tone.PLAIN, "", iteration.said("reason"));
    Optional<Album.Shot> own = album.add(iteration.screenshot());
    if (own.isPresent() && (current == null || !current.shot().equals(own.get()))) {
      current = Frame.of(own.get(), iteration);
      currentHash = "";
    }
    Tone tone = iteration.said("control").equals("DONE") ? Tone.GOOD : Tone.WARN;
    return card(iteration, tone, notes, current, null, current);
  }

  private Card step(Iteration iteration) {
    List<Note> notes = notes(iteration);
    Frame after =
        album.add(iteration.screenshot()).map(shot -> Frame.of(shot, iteration)).orElse(null);
    if (after == null && Files.exists(iteration.screenshot())) {
      add(notes, Tone.WARN, "Damaged", iteration.screenshot().getFileName() + " is no image.");
    }
    boolean looking = LOOKING.contains(iteration.action());
    Frame before = looking ? null : before(iteration, notes);
    current = after;
    currentHash = iteration.said("hash");
    if (after != null && iteration.failed()) {
      album.prefer(after.shot());
    }
    if (looking && after != null) {
      after = after.marked(iteration);
    }
    boolean missed = iteration.failed() && !iteration.outcome().has("point") && after != null;
    Frame shown = before == null || missed ? after : before;
    return card(iteration, tone(iteration), notes, shown, before, after);
  }

  private @Nullable Frame before(Iteration iteration, List<Note> notes) {
    if (current == null) {
      if (!iteration.outcome().isEmpty()) {
        add(notes, Tone.PLAIN, "", "There is no screenshot from before this step.");
      }
      return null;
    }
    String aimedOn = iteration.said("before");
    if (aimedOn.isEmpty() || currentHash.isEmpty() || aimedOn.equals(currentHash)) {
      return current.marked(iteration);
    }
    add(notes, Tone.PLAIN, "", "The screen scrolled or changed before the touch.");
    return current;
  }

  private Tone tone(Iteration iteration) {
    if (iteration.failed()) {
      return Tone.BAD;
    }
    if (iteration.outcome().isEmpty() || !iteration.damaged().isEmpty()) {
      return Tone.WARN;
    }
    return remarks.getOrDefault(iteration.number(), List.of()).stream()
        .map(Note::tone)
        .max(Comparator.naturalOrder())
        .orElse(Tone.PLAIN);
  }

  private List<Note> notes(Iteration iteration) {
    List<Note> notes = damage(iteration);
    JsonNode outcome = iteration.outcome();
    if (outcome.isEmpty() && notes.isEmpty()) {
      add(notes, Tone.WARN, "No result", "This step began, and may have taken effect.");
    }
    if (iteration.failed()) {
      add(notes, Tone.BAD, iteration.said("error"), iteration.said("message"));
    } else if (TOUCHING.contains(iteration.action()) && !outcome.path("changed").asBoolean(true)) {
      add(notes, Tone.PLAIN, "", "The screen did not change.");
    }
    notes.addAll(remarks.getOrDefault(iteration.number(), List.of()));
    if (!outcome.path("settled").asBoolean(true)) {
      add(notes, Tone.WARN, "Unsettled", "The screen was still changing.");
    }
    add(notes, Tone.WARN, "Hint", iteration.said("hint"));
    if (outcome.hasNonNull("value")) {
      add(notes, Tone.PLAIN, "Value", Json.compact(outcome.get("value")));
    }
    if (outcome.has("unrecorded")) {
      add(notes, Tone.PLAIN, "", "Kobiton does not record this step.");
    }
    return notes;
  }

  private static List<Note> damage(Iteration iteration) {
    List<Note> notes = new ArrayList<>();
    iteration
        .damaged()
        .forEach(name -> add(notes, Tone.WARN, "Damaged", name + " cannot be read."));
    return notes;
  }

  private static void add(List<Note> notes, Tone tone, String title, String text) {
    if (!text.isEmpty()) {
      notes.add(new Note(tone, title, Texts.shorten(text, LONGEST_NOTE)));
    }
  }

  private Card card(
      Iteration iteration,
      Tone tone,
      List<Note> notes,
      @Nullable Frame shown,
      @Nullable Frame before,
      @Nullable Frame after) {
    Optional<Long> millis = iteration.millis();
    return new Card(
        prefix + iteration.number(),
        Integer.toString(iteration.number()),
        Sentence.of(iteration),
        tone,
        millis.map(Durations::of).orElse(""),
        Math.max(1, Math.round(100.0 * millis.orElse(0L) / slowest)),
        notes,
        shown,
        before,
        after);
  }
}
