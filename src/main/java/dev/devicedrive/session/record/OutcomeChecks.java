package dev.devicedrive.session.record;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.step.Action;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Finds {@code expect} steps that hold on one screen and fail on an earlier one. */
public final class OutcomeChecks {
  private static final int MOST = 4;
  private static final int LONGEST_LABEL = 120;
  private static final Pattern NUMBER = Pattern.compile("\\S*\\p{Nd}\\S*");

  private OutcomeChecks() {}

  /** Best first: a message that appeared, then a control, then something that went. */
  public static List<ObjectNode> between(View before, View after) {
    // A spinner's screen does not last.
    if (after.screen().busy()) {
      return List.of();
    }
    return Stream.of(
            onlyOn(after, before).map(name -> appeared(name, after)),
            changedLines(before, after),
            onlyOn(before, after).map(name -> expect().put("target", name).put("state", "gone")))
        .flatMap(checks -> checks)
        .distinct()
        .limit(MOST)
        .toList();
  }

  /** The names that find something visible on one screen and nothing on the other. */
  private static Stream<String> onlyOn(View one, View other) {
    Set<String> shared =
        other.screen().elements().stream()
            .flatMap(e -> Labels.parts(e.label()).stream())
            .collect(Collectors.toSet());
    String title = ScreenName.of(one.screen());
    return visible(one)
        .filter(e -> !shared.containsAll(Labels.parts(e.label())))
        .sorted(
            Comparator.comparing((Element e) -> e.role().isControl() || e.role() == Role.IMAGE)
                .thenComparing(e -> TextMatch.same(e.label(), title))
                .thenComparing(e -> NUMBER.matcher(e.label()).find()))
        .flatMap(e -> Labels.parts(e.label()).stream())
        .filter(
            name ->
                Labels.hasLetters(name) && name.length() <= LONGEST_LABEL && !shared.contains(name))
        .filter(name -> !named(one, name).isEmpty() && named(other, name).isEmpty());
  }

  /**
   * An order's number differs next time, so the words around it are preferred if they are new. Give
   * it only a check that was stored: a piece of a secret would no longer be masked.
   */
  public static ObjectNode withoutNumbers(ObjectNode check, View before) {
    String name = check.path("target").asString();
    if (check.has("state") || !check.path("text").asString(name).equals(name)) {
      return check;
    }
    return NUMBER
        .splitAsStream(name)
        .map(String::strip)
        .filter(
            piece -> !piece.equals(name) && Labels.hasLetters(piece) && !mentions(before, piece))
        .max(Comparator.comparingInt(String::length))
        .map(words -> expect().put("text", words))
        .orElse(check);
  }

  private static ObjectNode appeared(String name, View after) {
    // A whole label, since "Saved" is also in "Not saved". An id of that name would outlast it.
    ObjectNode check = expect().put("target", name);
    return named(after, name).stream().anyMatch(e -> TextMatch.same(e.id(), name))
        ? check.put("text", name)
        : check;
  }

  /** Lines with an id and no words, such as a badge's count, that show something else now. */
  private static Stream<ObjectNode> changedLines(View before, View after) {
    return visible(after)
        .filter(e -> !e.id().isEmpty() && !e.label().isEmpty() && !Labels.hasLetters(e.label()))
        .filter(e -> named(after, e.id()).equals(List.of(e)))
        .filter(
            e -> named(before, e.id()).stream().noneMatch(old -> old.label().contains(e.label())))
        .map(e -> expect().put("target", e.id()).put("text", e.label()));
  }

  private static Stream<Element> visible(View view) {
    return view.screen().elements().stream()
        .filter(e -> !e.role().takesText() && e.role() != Role.KEYBOARD)
        .filter(e -> !e.is(State.OFFSCREEN) && !e.is(State.COVERED));
  }

  private static boolean mentions(View view, String piece) {
    String sought = TextMatch.normalize(piece);
    return view.screen().elements().stream()
        .anyMatch(e -> TextMatch.normalize(e.label() + " " + e.value()).contains(sought));
  }

  private static List<Element> named(View view, String name) {
    return Finder.all(view, new Target.Query(name, null, null));
  }

  private static ObjectNode expect() {
    return Json.object().put("action", Action.EXPECT.word());
  }
}
