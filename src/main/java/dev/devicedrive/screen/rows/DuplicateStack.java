package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Duplicates one under another, and the runs of elements between them. A run is divided at its
 * widest gap. Where gaps are about equal, the ends of the stack decide: names that start before the
 * first duplicate stand over their duplicates, and names that go on after the last stand under
 * them.
 */
final class DuplicateStack {
  private static final int MOST_CAPTIONS = 8;

  /**
   * The result, by the indexes of elements.
   *
   * @param captions each duplicate's texts over and under it
   * @param contested the texts that are on another duplicate's line, but clearly nearer to this one
   * @param placed the texts that layout has decided on
   * @param onlyUnder those of them that name no duplicate below them
   */
  record Claims(
      Map<Integer, List<Element>> captions,
      Map<Integer, List<Element>> contested,
      Set<Integer> placed,
      Set<Integer> onlyUnder) {}

  /** Where the names stand, by the evidence of the stack's ends. */
  private enum Side {
    OVER,
    UNDER,
    UNKNOWN
  }

  /**
   * The upper duplicate claims a run's elements before {@code upperEnd}, and the lower one those
   * from {@code lowerStart}.
   */
  private record Division(int upperEnd, int lowerStart) {}

  private final Rows rows;
  private final List<Element> duplicates;
  private final Optional<Rect> scroller;
  private final int count;

  /** The run over each duplicate, then the one under the last. Each goes from top to bottom. */
  private final List<List<Element>> runs = new ArrayList<>();

  private final Map<Integer, List<Element>> contested = new HashMap<>();

  /**
   * {@code duplicates} go from top to bottom. {@code scroller} is their container, if it scrolls.
   */
  DuplicateStack(
      Rows rows, List<Element> duplicates, List<Element> others, Optional<Rect> scroller) {
    this.rows = rows;
    this.duplicates = duplicates;
    this.scroller = scroller;
    count = duplicates.size();
    IntStream.rangeClosed(0, count).forEach(unused -> runs.add(new ArrayList<>()));
    int run = 0;
    for (Element other :
        others.stream().sorted(Comparator.comparingInt(DuplicateStack::middle)).toList()) {
      while (run < count && middle(duplicates.get(run)) <= middle(other)) {
        run++;
      }
      place(other, run);
    }
  }

  private void place(Element other, int run) {
    for (int at = Math.max(0, run - 1); at <= run && at < count; at++) {
      Element level = duplicates.get(at);
      if (Rows.isOnLine(level.bounds(), other.bounds())) {
        duplicates.subList(Math.max(0, at - 1), Math.min(count, at + 2)).stream()
            .filter(
                duplicate ->
                    Columns.isText(other) && Distances.isClearlyNearer(other, duplicate, level))
            .filter(duplicate -> rows.closeness(duplicate, other) >= rows.closeness(level, other))
            .forEach(
                duplicate ->
                    contested
                        .computeIfAbsent(duplicate.index(), unused -> new ArrayList<>())
                        .add(other));
        return;
      }
    }
    // What the source keeps apart from the duplicates, such as a side bar, is not part of their
    // layout.
    Element lower = duplicates.get(Math.min(Math.max(1, run), count - 1));
    Element upper = duplicates.get(Math.max(0, Math.min(run, count - 1) - 1));
    if (count == 1 || rows.closeness(upper, other) >= rows.closeness(upper, lower)) {
      runs.get(run).add(other);
    }
  }

  boolean endsInText() {
    return !texts(runs.get(count)).isEmpty();
  }

  /** {@code textUnderEach} says that every stack of the grid ends in a text. */
  void claim(Claims claims, boolean textUnderEach) {
    claims.contested().putAll(contested);
    runs.forEach(run -> run.forEach(other -> claims.placed().add(other.index())));
    Side side = side();
    Optional<Boolean> firstHasOver = Optional.empty();
    int mostOver = 0;
    int lastUnder = count == 1 && textUnderEach ? 1 : 0;
    for (int at = 1; at < count; at++) {
      List<Element> run = runs.get(at);
      if (texts(run).isEmpty()) {
        continue;
      }
      Element upper = duplicates.get(at - 1);
      Element lower = duplicates.get(at);
      Division division = divide(at, side);
      List<Element> over = nearest(upwards(run.subList(division.lowerStart(), run.size())), true);
      List<Element> under = new ArrayList<>(nearest(run.subList(0, division.upperEnd()), false));
      // A text in doubt goes with both duplicates, and never with the upper one alone.
      under.removeIf(text -> run.indexOf(text) >= division.lowerStart() && !over.contains(text));
      under.removeIf(text -> rows.closeness(lower, text) > rows.closeness(upper, text));
      List<Element> kept =
          over.stream()
              .filter(text -> rows.closeness(lower, text) >= rows.closeness(upper, text))
              .toList();
      give(claims, upper, under);
      give(claims, lower, kept);
      under.stream()
          .filter(text -> !kept.contains(text))
          .forEach(text -> claims.onlyUnder().add(text.index()));
      firstHasOver = firstHasOver.or(() -> Optional.of(under.isEmpty() || !kept.isEmpty()));
      mostOver = Math.max(mostOver, kept.size());
      lastUnder = under.size();
    }
    List<Element> lead = nearest(upwards(runs.get(0)), true);
    if (firstHasOver.orElse(true)) {
      give(claims, duplicates.get(0), withoutTitle(lead, mostOver));
    } else {
      // These may be the captions of a duplicate that has scrolled away.
      lead.stream()
          .filter(text -> text.role() != Role.HEADING)
          .forEach(text -> claims.onlyUnder().add(text.index()));
    }
    give(
        claims,
        duplicates.get(count - 1),
        nearest(runs.get(count), false).stream().limit(lastUnder).toList());
  }

  /**
   * Texts that the other duplicates have no match for, and that stand apart, are about the whole
   * stack.
   */
  private List<Element> withoutTitle(List<Element> lead, int usual) {
    if (usual == 0 || lead.size() <= usual) {
      return lead;
    }
    int own = Distances.vertical(lead.get(0).bounds(), duplicates.get(0).bounds());
    int apart = Distances.vertical(lead.get(usual - 1).bounds(), lead.get(usual).bounds());
    return Distances.isClearlyLess(own, apart, lead.get(0)) ? lead.subList(0, usual) : lead;
  }

  private static void give(Claims claims, Element duplicate, List<Element> texts) {
    claims.captions().computeIfAbsent(duplicate.index(), unused -> new ArrayList<>()).addAll(texts);
  }

  private Division divide(int at, Side side) {
    List<Element> run = runs.get(at);
    Division byGaps = byGaps(at);
    List<Element> upper = texts(run.subList(0, byGaps.lowerStart()));
    List<Element> lower = texts(run.subList(byGaps.upperEnd(), run.size()));
    boolean contradicted =
        side == Side.OVER
            ? (!upper.isEmpty() && repeatsOver())
            : (side == Side.UNDER && !lower.isEmpty());
    Division division = contradicted ? new Division(run.size(), 0) : byGaps;
    List<Element> inDoubt = texts(run.subList(division.lowerStart(), division.upperEnd()));
    if (inDoubt.isEmpty()) {
      return division;
    }
    // A text too many may name a row that has no duplicate.
    boolean evenGaps = byGaps.upperEnd() - byGaps.lowerStart() == run.size();
    int usual =
        (int)
            texts(runs.get(side == Side.UNDER ? count : 0)).stream()
                .filter(text -> hasLike(run, text))
                .count();
    boolean bySide = !contradicted && (evenGaps || texts(run).size() <= usual);
    if (side == Side.UNDER) {
      return bySide ? new Division(division.upperEnd(), division.upperEnd()) : division;
    }
    // A heading introduces what follows it, and so does a field's caption.
    boolean introduces =
        inDoubt.get(0).role() == Role.HEADING
            || (!contradicted && duplicates.get(at).role().takesText());
    return introduces || (side == Side.OVER && bySide)
        ? new Division(division.lowerStart(), division.lowerStart())
        : division;
  }

  /** What lies between the first and the last of the widest gaps is in doubt. */
  private Division byGaps(int at) {
    List<Element> run = runs.get(at);
    int[] gaps = new int[run.size() + 1];
    int bottom = duplicates.get(at - 1).bounds().bottom();
    for (int i = 0; i < gaps.length; i++) {
      Rect next = (i < run.size() ? run.get(i) : duplicates.get(at)).bounds();
      gaps[i] = Math.max(0, next.y() - bottom);
      bottom = Math.max(bottom, next.bottom());
    }
    int widest = Arrays.stream(gaps).max().orElseThrow();
    Element smallest =
        Collections.min(texts(run), Comparator.comparingInt(text -> text.bounds().height()));
    int[] wide =
        IntStream.range(0, gaps.length)
            .filter(i -> !Distances.isClearlyLess(gaps[i], widest, smallest))
            .toArray();
    return new Division(wide[wide.length - 1], wide[0]);
  }

  private Side side() {
    if (count == 1) {
      return Side.UNKNOWN;
    }
    boolean startsBefore = texts(runs.get(0)).stream().anyMatch(text -> hasLike(runs.get(1), text));
    boolean goesOnAfter =
        repeats(
            runs.get(count),
            duplicates.get(count - 1),
            runs.get(count - 1),
            duplicates.get(count - 2));
    if (startsBefore == goesOnAfter) {
      return Side.UNKNOWN;
    }
    // Android leaves out what has scrolled away, so an end at the container's edge proves nothing.
    boolean cut =
        scroller
            .filter(
                box ->
                    startsBefore
                        ? isAtEdge(
                            box.bottom() - duplicates.get(count - 1).bounds().bottom(),
                            runs.get(count - 1),
                            duplicates.get(count - 2))
                        : isAtEdge(
                            duplicates.get(0).bounds().y() - box.y(),
                            upwards(runs.get(1)),
                            duplicates.get(1)))
            .isPresent();
    if (cut) {
      return Side.UNKNOWN;
    }
    return startsBefore ? Side.OVER : Side.UNDER;
  }

  /** Whether there is no room for a text as far away as that of the neighbouring duplicate. */
  private static boolean isAtEdge(int room, List<Element> run, Element duplicate) {
    return room >= 0
        && texts(run).stream()
            .limit(1)
            .anyMatch(text -> room <= Distances.vertical(text.bounds(), duplicate.bounds()));
  }

  private boolean repeatsOver() {
    return repeats(
        upwards(runs.get(0)), duplicates.get(0), upwards(runs.get(1)), duplicates.get(1));
  }

  /**
   * Whether both runs, going away from their duplicates, start with a like text at a like distance.
   */
  private static boolean repeats(
      List<Element> run, Element duplicate, List<Element> otherRun, Element otherDuplicate) {
    if (texts(run).isEmpty() || texts(otherRun).isEmpty()) {
      return false;
    }
    Element text = texts(run).get(0);
    Element other = texts(otherRun).get(0);
    int difference =
        Distances.vertical(text.bounds(), duplicate.bounds())
            - Distances.vertical(other.bounds(), otherDuplicate.bounds());
    return hasLike(List.of(other), text)
        && !Distances.isClearlyLess(0, Math.abs(difference), other);
  }

  private static boolean hasLike(List<Element> run, Element text) {
    return run.stream()
        .anyMatch(
            other ->
                other.role() == text.role()
                    && other.place().kind().equals(text.place().kind())
                    && other.id().isEmpty() == text.id().isEmpty());
  }

  /** The first unbroken series of texts. A heading is the top of the texts that it is among. */
  private static List<Element> nearest(List<Element> awayFromDuplicate, boolean goingUp) {
    List<Element> texts = new ArrayList<>();
    for (Element other :
        awayFromDuplicate.subList(0, Math.min(MOST_CAPTIONS, awayFromDuplicate.size()))) {
      boolean heading = other.role() == Role.HEADING;
      if (!texts.isEmpty() && (!Columns.isText(other) || (heading && !goingUp))) {
        break;
      }
      if (Columns.isText(other)) {
        texts.add(other);
      }
      if (heading && goingUp) {
        break;
      }
    }
    return texts;
  }

  private static List<Element> upwards(List<Element> run) {
    List<Element> reversed = new ArrayList<>(run);
    Collections.reverse(reversed);
    return reversed;
  }

  private static List<Element> texts(List<Element> run) {
    return run.stream().filter(Columns::isText).toList();
  }

  private static int middle(Element element) {
    return element.bounds().centre().y();
  }
}
