package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.insight.navigation.RoutePlan.Hop;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.HideKeyboardStep;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.WaitStep;
import java.util.Optional;

/**
 * One {@code goTo}. Its hops are learned afterwards like any steps, which corrects a wrong edge.
 */
final class RouteRunner {
  private static final int POLL_MILLIS = 500;

  /** How often to look again for a screen that is loading, and for one that has not reacted. */
  private static final int POLLS_WHILE_LOADING = 20;

  private static final int POLLS_WHILE_STILL = 4;

  private final GraphStore graphs;
  private final SessionTracker tracker;
  private final StepExecution execution;
  private final AppKey app;
  private final RoutePlan plan;

  /** Closing a dialog does not leave the screen under it, nor what was entered there. */
  private boolean onFirstScreen = true;

  RouteRunner(GraphStore graphs, SessionTracker tracker, StepExecution execution, String name) {
    this.graphs = graphs;
    this.tracker = tracker;
    this.execution = execution;
    Screen screen = execution.reader().requireView().screen();
    SessionTracker.Position start = tracker.start(screen).orElseThrow(RouteRunner::noApp);
    this.app = start.app();
    Signature seen = tracker.observe(screen).signature();
    this.plan =
        graphs.read(
            app,
            graph -> {
              ScreenNode here = graph.node(start.node()).orElseThrow(RouteRunner::noApp);
              return RoutePlan.plan(graph, here, seen, name, tracker.backStack().nodes());
            });
  }

  void travel() {
    ScreenNode goal = plan.goal();
    if (plan.hops().isEmpty()) {
      execution.hint("Already on %s.".formatted(Json.quote(goal.name())));
      return;
    }
    refuseAtOnceIfHarmful();
    for (Hop hop : plan.hops()) {
      if (hop.caution().isPresent()) {
        throw handOver(hop, hop, hop.caution().get());
      }
      execution.progress().report("Going to " + Json.quote(hop.to()));
      boolean closesDialog = observed().signature().showsDialog();
      take(hop);
      onFirstScreen &= closesDialog;
      Optional<ScreenNode> reached = await(hop);
      if (isAt(reached, goal.id()) && !isAt(reached, hop.edge().from())) {
        break;
      }
      if (!isAt(reached, hop.edge().to())) {
        throw wrongScreen(hop, reached);
      }
    }
    if (goal.isTitledOtherwise(observed().signature())
        && goal.isTitledOtherwise(observed().withoutEchoes())) {
      execution.hint(
          "This is the screen known as %s, with another title.".formatted(Json.quote(goal.name())));
    }
  }

  /**
   * The hops before one that is left to the caller are taken, so that the caller can judge it on
   * its own screen. None is taken if that would leave input behind, or if the route is known to do
   * more than navigate, since the caller may well decline it.
   */
  private void refuseAtOnceIfHarmful() {
    boolean edited = tracker.input().isOn(execution.screen());
    for (Hop hop : plan.hops()) {
      Optional<Caution> caution = hop.caution().filter(why -> edited || why != Caution.UNPROVEN);
      if (caution.isPresent()) {
        throw handOver(plan.hops().get(0), hop, caution.get());
      }
    }
  }

  /** Stops before {@code next} because of {@code cause}, which is that hop or a later one. */
  private Failure handOver(Hop next, Hop cause, Caution caution) {
    int taken = plan.hops().indexOf(next);
    RouteSteps rest = new RouteSteps(view(), plan.hops().subList(taken, plan.hops().size()));
    String where =
        taken == 0
            ? "Nothing was sent; this is still %s.".formatted(Json.quote(next.from()))
            : "Stopped on %s, after %d of %d hops."
                .formatted(Json.quote(next.from()), taken, plan.hops().size());
    return Failure.unsupported(
            "The route to %s needs %s, which %s. %s"
                .formatted(Json.quote(plan.goal().name()), cause.words(), caution.words(), where),
            "Judge what each step of route does. If all are intended, send them with act"
                + (rest.isComplete()
                    ? "."
                    : ", after adding what is not stored, such as a text or a direction."))
        .with("route", rest.steps());
  }

  private void take(Hop hop) {
    EdgeAction move = hop.edge().move();
    EdgeControl control = move.control();
    try {
      if (move.is(Action.BACK)) {
        back();
      } else if (move.is(Action.TAP) && control != null) {
        tap(hop, control);
      }
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_FOUND || failure.code() == ErrorCode.AMBIGUOUS) {
        miss(hop);
        throw gone(hop);
      }
      throw failure.code() == ErrorCode.UNSUPPORTED ? failure : failure.at(stopped(hop));
    }
  }

  /** On Android the first back would only close the keyboard. */
  private void back() {
    if (execution.screen().platform() == Platform.ANDROID
        && execution.driver().controls().keyboard(execution.screen(), false).isPresent()) {
      execution.hop(StepJson.write(new HideKeyboardStep()));
    }
    execution.hop(StepJson.write(new BackStep()));
  }

  private void tap(Hop hop, EdgeControl control) {
    if (control.find(view()).isEmpty()) {
      execution.hop(StepJson.write(new ScrollToStep(control.query(), Optional.empty())));
    }
    Element element = control.find(view()).orElseThrow(() -> gone(hop));
    // The control may say something else by now, or the form may have been filled in.
    boolean edited = onFirstScreen && tracker.input().isOn(execution.screen());
    Optional<Caution> caution = new TapSafety(execution.screen(), element).caution(edited);
    if (caution.isPresent()) {
      throw handOver(hop, hop, caution.get());
    }
    if (!HopRule.onlyNavigates(
        element.role(),
        Labels.parts(element.label()).get(0),
        ControlWords.goesBack(element),
        hop.to())) {
      throw handOver(hop, hop, Caution.UNPROVEN);
    }
    execution.hop(StepJson.write(new TapStep(new Target.Ref(view().ref(element)))));
  }

  /** Where the hop has led. A slow app is given time, but no step is sent twice. */
  private Optional<ScreenNode> await(Hop hop) {
    Edge edge = hop.edge();
    Optional<ScreenNode> reached = locate(edge.to());
    for (int polls = 0; !isAt(reached, edge.to()) && polls < maxPolls(edge, reached); polls++) {
      execution.hop(StepJson.write(new WaitStep(POLL_MILLIS)));
      reached = locate(edge.to());
    }
    return reached;
  }

  private int maxPolls(Edge edge, Optional<ScreenNode> reached) {
    boolean still = isAt(reached, edge.from());
    if (execution.screen().busy()
        || execution.screen().elements().isEmpty()
        || (still && edge.move().is(Action.WAIT))) {
      return POLLS_WHILE_LOADING;
    }
    return still ? POLLS_WHILE_STILL : 0;
  }

  private Optional<ScreenNode> locate(int likely) {
    ObservedScreen observed = observed();
    return tracker
        .app(observed)
        .filter(app::equals)
        .flatMap(same -> graphs.read(same, graph -> observed.in(graph, likely)));
  }

  private Failure wrongScreen(Hop hop, Optional<ScreenNode> reached) {
    boolean still = isAt(reached, hop.edge().from());
    if (still) {
      miss(hop);
    }
    String found = reached.map(ScreenNode::name).orElseGet(() -> observed().names().get(0));
    return new Failure(
        ErrorCode.EXPECTATION_FAILED,
        "%s: %s, instead of leading to %s."
            .formatted(
                stopped(hop),
                still ? "it did not leave the screen" : "it led to " + Json.quote(found),
                Json.quote(hop.to())),
        "Go on from the current screen.");
  }

  private Failure gone(Hop hop) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        stopped(hop) + ": that element is no longer there, or not the only one. It was not tapped.",
        "Go on from the current screen; the new way is learned.");
  }

  private String stopped(Hop hop) {
    return "Stopped at hop %d of %d, %s"
        .formatted(plan.hops().indexOf(hop) + 1, plan.hops().size(), hop.words());
  }

  private void miss(Hop hop) {
    graphs.update(app, editor -> editor.miss(hop.edge()));
  }

  private View view() {
    return execution.reader().requireView();
  }

  private ObservedScreen observed() {
    return tracker.observe(view().screen());
  }

  private static boolean isAt(Optional<ScreenNode> reached, int node) {
    return reached.filter(found -> found.id() == node).isPresent();
  }

  private static Failure noApp() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "The current screen is blank or belongs to no app or site, so no route starts here.",
        "Open the app or a page first.");
  }
}
