package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.GoToStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.Trait;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tracks which screen a session is on, and records its transitions in the app's graph. */
final class SessionTracker {
  static final int NOWHERE = 0;

  /**
   * How long after a step a screen change is still attributed to it. A later change may be made by
   * a person in the live view.
   */
  private static final Duration LATE_CHANGE_WINDOW = Duration.ofSeconds(30);

  /** Where a session stands. */
  record Position(AppKey app, int node) {}

  private final GraphStore graphs;
  private final TypedTexts typed;
  private final SessionHandle handle;
  private final Time time;
  private final BackStack backStack = new BackStack();
  private final InputTracker input;
  private volatile @Nullable Position position;
  private @Nullable ObservedScreen last;
  private boolean inDialog;

  /** The cause to record if the screen changes with no further step. */
  private @Nullable Supplier<TransitionCause> pending;

  private Instant pendingSince;

  SessionTracker(GraphStore graphs, TypedTexts typed, SessionHandle handle, Time time) {
    this.graphs = graphs;
    this.typed = typed;
    this.handle = handle;
    this.time = time;
    this.input = new InputTracker(typed);
    this.pendingSince = time.now();
  }

  Optional<Position> position() {
    return Optional.ofNullable(position);
  }

  BackStack backStack() {
    return backStack;
  }

  InputTracker input() {
    return input;
  }

  ObservedScreen observe(Screen screen) {
    ObservedScreen known = last;
    ObservedScreen observed =
        known != null && known.screen().elements().equals(screen.elements()) && isAt(known, screen)
            ? known
            : new ObservedScreen(screen, typed);
    last = observed;
    return observed;
  }

  private static boolean isAt(ObservedScreen known, Screen screen) {
    return known.screen().url().equals(screen.url())
        && known.screen().title().equals(screen.title());
  }

  Optional<AppKey> app(ObservedScreen observed) {
    AppKey before = position().map(Position::app).orElse(null);
    return AppKey.of(observed.screen(), observed.signature().showsDialog(), before, handle);
  }

  /** The screen was read, with nothing done to it. */
  void saw(Screen screen) {
    if (pending == null || !screen.busy()) {
      noteScreen(screen);
    }
  }

  /** Takes note of the screen from which a route is to start, and says where that is. */
  Optional<Position> start(Screen screen) {
    noteScreen(screen);
    return position().filter(known -> !screen.elements().isEmpty());
  }

  void stepped(StepResult result) {
    result.hops().forEach(this::stepped);
    Step step = result.step();
    if (step instanceof GoToStep
        || result.skipped()
        || (step.has(Trait.ONLY_LOOKS) && !step.has(Trait.MOVES_VIEW))) {
      result.after().ifPresent(view -> saw(view.screen()));
      return;
    }
    input.remember(result);
    noteScreen(result.before().screen());
    boolean edited = input.isOn(result.before().screen());
    input.follow(result);
    Supplier<TransitionCause> cause =
        () -> TransitionCause.of(result, target(result), edited, typed::scrub);
    pending = null;
    if (result.after().isEmpty() || !result.carriedOut()) {
      result.after().ifPresent(view -> arrive(view.screen(), null, false));
      return;
    }
    Screen after = result.after().get().screen();
    boolean loading = after.elements().isEmpty() || (after.busy() && !result.settled());
    boolean sameScreen = step.has(Trait.MOVES_VIEW) && !step.has(Trait.MAY_TURN_PAGE);
    boolean moved = !loading && arrive(after, cause, sameScreen);
    if (loading || (!moved && !(result.changed() && result.settled()))) {
      expect(cause);
    }
  }

  /** A step could not be learned, so the next must not be linked to the screen before it. */
  void forgetPosition() {
    position = null;
    pending = null;
    backStack.clear();
  }

  private void noteScreen(Screen screen) {
    if (!screen.elements().isEmpty()) {
      boolean soon = time.now().isBefore(pendingSince.plus(LATE_CHANGE_WINDOW));
      arrive(screen, soon ? pending : null, false);
    }
  }

  /**
   * Records that the session is on this screen, and returns whether it differs from the last one.
   */
  private boolean arrive(
      Screen screen, @Nullable Supplier<TransitionCause> cause, boolean viewMoved) {
    Position from = position;
    boolean fromDialog = inDialog;
    ObservedScreen observed = observe(screen);
    inDialog = observed.signature().showsDialog();
    AppKey app = app(observed).orElse(null);
    if (from != null && !from.app().equals(app)) {
      position = null;
      backStack.clear();
      if (cause != null) {
        graphs.update(from.app(), editor -> editor.forget(from.node(), cause.get()));
      }
    }
    if (app != null) {
      int origin = position().map(Position::node).orElse(NOWHERE);
      graphs.update(
          app,
          editor -> {
            ScreenNode node = findOrAddNode(editor, observed, origin, viewMoved);
            position = new Position(app, node.id());
            if (node.id() != origin || node.visits() == 0) {
              enter(editor, origin, node, cause, fromDialog);
            }
          });
    }
    boolean moved = !Objects.equals(from, position);
    if (moved) {
      input.leave(fromDialog || inDialog);
      expect(() -> TransitionCause.WAIT);
    }
    return moved;
  }

  private static ScreenNode findOrAddNode(
      GraphEditor editor, ObservedScreen observed, int origin, boolean viewMoved) {
    Optional<ScreenNode> known = observed.in(editor.graph(), origin);
    if (known.isPresent()) {
      return known.get();
    }
    Signature look = observed.withoutEchoes();
    Optional<ScreenNode> same =
        editor
            .graph()
            .node(origin)
            .filter(node -> viewMoved && !node.isTitledOtherwise(look))
            .filter(node -> node.looks().get(0).showsDialog() == look.showsDialog());
    same.ifPresent(node -> editor.addLook(node, look));
    return same.orElseGet(() -> editor.add(look, observed.names()));
  }

  private void enter(
      GraphEditor editor,
      int origin,
      ScreenNode node,
      @Nullable Supplier<TransitionCause> cause,
      boolean fromDialog) {
    editor.visit(node);
    boolean linked = origin != node.id() && editor.graph().node(origin).isPresent();
    TransitionCause known = cause == null || !linked ? null : cause.get();
    if (known != null) {
      editor.traverse(origin, node.id(), known);
    }
    backStack.follow(origin, node.id(), known == null ? null : known.safe(), fromDialog);
  }

  private void expect(Supplier<TransitionCause> cause) {
    pending = cause;
    pendingSince = time.now();
  }

  /**
   * The element that a step acted on. A tap by coordinates counts only on a small control, not on a
   * map or a canvas.
   */
  private static Optional<Element> target(StepResult result) {
    if (result.element().isPresent() || !(result.step() instanceof TapStep)) {
      return result.element();
    }
    long most = result.before().screen().viewport().area() / 4;
    return result
        .point()
        .filter(point -> most > 0)
        .flatMap(point -> Finder.at(result.before(), result.space().toDriver(point.x(), point.y())))
        .filter(element -> element.role().isControl() && element.bounds().area() < most);
  }
}
