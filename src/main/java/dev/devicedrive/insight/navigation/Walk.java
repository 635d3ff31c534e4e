package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.Ticket;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Finder;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Space;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Effect;
import dev.devicedrive.session.execute.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's way through the graphs: where it is, and what each step teaches. */
final class Walk {
  static final int NOWHERE = 0;

  /** A change that comes later may be the work of a person at the live view. */
  private static final Duration AFTERMATH = Duration.ofSeconds(30);

  /** Steps after which the screen is the same one, however different it looks. */
  private static final Set<Action> REFRAMES =
      Set.of(Action.SCROLL, Action.SCROLL_TO, Action.HIDE_KEYBOARD, Action.ROTATE);

  /** Where a session stands. */
  record Position(AppKey app, int node) {}

  private final Atlas atlas;
  private final TypedTexts typed;
  private final Ticket ticket;
  private final Time time;
  private final Trail trail = new Trail();
  private final Input input;
  private volatile @Nullable Position position;
  private @Nullable Sighting last;
  private boolean inDialog;

  /** What to credit if the screen changes with no further step. */
  private @Nullable Supplier<Cause> pending;

  private Instant pendingSince;

  Walk(Atlas atlas, TypedTexts typed, Ticket ticket, Time time) {
    this.atlas = atlas;
    this.typed = typed;
    this.ticket = ticket;
    this.time = time;
    this.input = new Input(typed);
    this.pendingSince = time.now();
  }

  Optional<Position> position() {
    return Optional.ofNullable(position);
  }

  Trail trail() {
    return trail;
  }

  Input input() {
    return input;
  }

  Sighting sight(Screen screen) {
    Sighting known = last;
    Sighting sighting =
        known != null && known.screen().elements().equals(screen.elements()) && isAt(known, screen)
            ? known
            : new Sighting(screen, typed);
    last = sighting;
    return sighting;
  }

  private static boolean isAt(Sighting known, Screen screen) {
    return known.screen().url().equals(screen.url())
        && known.screen().title().equals(screen.title());
  }

  Optional<AppKey> app(Sighting sighting) {
    AppKey before = position().map(Position::app).orElse(null);
    return AppKey.of(sighting.screen(), sighting.signature().showsDialog(), before, ticket);
  }

  /** The screen was read, with nothing done to it. */
  void saw(Screen screen) {
    if (pending == null || !screen.busy()) {
      drift(screen);
    }
  }

  /** Takes note of the screen from which a route is to start, and says where that is. */
  Optional<Position> start(Screen screen) {
    drift(screen);
    return position().filter(known -> !screen.elements().isEmpty());
  }

  /** {@code space} places a tap that was given as a point of the image. */
  void stepped(Effect effect, Supplier<Space> space) {
    effect.hops().forEach(hop -> stepped(hop, space));
    Action action = effect.step().action();
    if (action == Action.EXPECT || action == Action.WAIT || action == Action.GO_TO) {
      effect.after().ifPresent(view -> saw(view.screen()));
      return;
    }
    input.remember(effect);
    drift(effect.before().screen());
    boolean edited = input.isOn(effect.before().screen());
    input.follow(effect);
    Supplier<Cause> cause = () -> Cause.of(effect, target(effect, space), edited, typed::scrub);
    pending = null;
    if (effect.after().isEmpty() || !effect.carriedOut()) {
      effect.after().ifPresent(view -> arrive(view.screen(), null, false));
      return;
    }
    Screen after = effect.after().get().screen();
    boolean loading = after.elements().isEmpty() || (after.busy() && !effect.settled());
    boolean moved = !loading && arrive(after, cause, reframes(effect.step()));
    if (loading || (!moved && !(effect.changed() && effect.settled()))) {
      expect(cause);
    }
  }

  /** A step could not be learned, so the next must not be linked to the screen before it. */
  void lose() {
    position = null;
    pending = null;
    trail.clear();
  }

  private void drift(Screen screen) {
    if (!screen.elements().isEmpty()) {
      boolean soon = time.now().isBefore(pendingSince.plus(AFTERMATH));
      arrive(screen, soon ? pending : null, false);
    }
  }

  /** Says whether this is another screen than the last. */
  private boolean arrive(Screen screen, @Nullable Supplier<Cause> cause, boolean reframed) {
    Position from = position;
    boolean fromDialog = inDialog;
    Sighting sighting = sight(screen);
    inDialog = sighting.signature().showsDialog();
    AppKey app = app(sighting).orElse(null);
    if (from != null && !from.app().equals(app)) {
      position = null;
      trail.clear();
      if (cause != null) {
        atlas.update(from.app(), editor -> editor.forget(from.node(), cause.get()));
      }
    }
    if (app != null) {
      int origin = position().map(Position::node).orElse(NOWHERE);
      atlas.update(
          app,
          editor -> {
            Node node = place(editor, sighting, origin, reframed);
            position = new Position(app, node.id());
            if (node.id() != origin || node.visits() == 0) {
              enter(editor, origin, node, cause, fromDialog);
            }
          });
    }
    boolean moved = !Objects.equals(from, position);
    if (moved) {
      input.leave(fromDialog || inDialog);
      expect(() -> Cause.WAIT);
    }
    return moved;
  }

  private static Node place(Editor editor, Sighting sighting, int origin, boolean reframed) {
    Optional<Node> known = sighting.in(editor.graph(), origin);
    if (known.isPresent()) {
      return known.get();
    }
    Signature look = sighting.withoutEchoes();
    Optional<Node> same =
        editor
            .graph()
            .node(origin)
            .filter(node -> reframed && !node.isTitledOtherwise(look))
            .filter(node -> node.looks().get(0).showsDialog() == look.showsDialog());
    same.ifPresent(node -> editor.widen(node, look));
    return same.orElseGet(() -> editor.add(look, sighting.names()));
  }

  private void enter(
      Editor editor, int origin, Node node, @Nullable Supplier<Cause> cause, boolean fromDialog) {
    editor.visit(node);
    boolean linked = origin != node.id() && editor.graph().node(origin).isPresent();
    Cause known = cause == null || !linked ? null : cause.get();
    if (known != null) {
      editor.traverse(origin, node.id(), known);
    }
    trail.follow(origin, node.id(), known == null ? null : known.safe(), fromDialog);
  }

  private void expect(Supplier<Cause> cause) {
    pending = cause;
    pendingSince = time.now();
  }

  private static boolean reframes(Step step) {
    String direction = step.json().path("direction").asString("").toLowerCase(Locale.ROOT);
    return REFRAMES.contains(step.action()) && !Set.of("left", "right").contains(direction);
  }

  /** A point names a control only if that is small: a map or a canvas is not what was meant. */
  private static Optional<Element> target(Effect effect, Supplier<Space> space) {
    if (effect.element().isPresent() || effect.step().action() != Action.TAP) {
      return effect.element();
    }
    long most = effect.before().screen().viewport().area() / 4;
    return effect
        .point()
        .filter(point -> most > 0)
        .flatMap(point -> Finder.at(effect.before(), space.get().toDriver(point.x(), point.y())))
        .filter(element -> element.role().isControl() && element.bounds().area() < most);
  }
}
