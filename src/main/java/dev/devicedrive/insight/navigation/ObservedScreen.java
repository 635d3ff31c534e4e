package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.Signature;
import java.util.List;
import java.util.Optional;

/** One reading of a screen, with the signature by which the graph recognises it. */
final class ObservedScreen {
  /**
   * A text among this many first elements may be a title, even if it is not marked as a heading.
   */
  private static final int TOP = 12;

  private final Screen screen;
  private final Signature signature;
  private final TypedTexts typed;

  ObservedScreen(Screen screen, TypedTexts typed) {
    this.screen = screen;
    this.signature = Signature.of(screen);
    this.typed = typed;
  }

  Screen screen() {
    return screen;
  }

  Signature signature() {
    return signature;
  }

  Optional<ScreenNode> in(Graph graph, int likely) {
    return graph.recognise(signature, likely).or(() -> graph.recognise(withoutEchoes(), likely));
  }

  /**
   * The signature with typed text masked in titles, so that "Results for tents" and "Results for
   * boots" are one screen.
   */
  Signature withoutEchoes() {
    return Signature.of(
        new Screen(
            screen.platform(),
            screen.viewport(),
            screen.elements().stream().map(this::withoutEcho).toList(),
            screen.app(),
            screen.url(),
            typed.scrub(screen.title()),
            screen.busy(),
            screen.source()));
  }

  /** What it could be called, best first, with nothing typed and no secret in it. */
  List<String> names() {
    List<String> names =
        ScreenName.choices(screen).stream()
            .map(typed::scrub)
            .filter(name -> name.codePoints().anyMatch(Character::isLetterOrDigit))
            .toList();
    return names.isEmpty() ? List.of("Screen") : names;
  }

  private Element withoutEcho(Element e) {
    boolean titles =
        e.role() == Role.HEADING
            || e.role() == Role.DIALOG
            || (e.role() == Role.TEXT && e.index() < TOP);
    return !titles
        ? e
        : new Element(
            e.index(),
            e.parent(),
            e.role(),
            typed.scrub(e.label()),
            e.id(),
            e.value(),
            e.states(),
            e.bounds(),
            e.touch(),
            e.place());
  }
}
