package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.insight.navigation.Itinerary.Leg;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Stage;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.session.execute.Targets;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * One {@code goTo}. Its hops are learned afterwards like any steps, which corrects a wrong edge.
 */
final class Journey {
  private static final int POLL_MILLIS = 500;

  /** How often to look again for a screen that is loading, and for one that has not reacted. */
  private static final int POLLS_WHILE_LOADING = 20;

  private static final int POLLS_WHILE_STILL = 4;

  private final Atlas atlas;
  private final Walk walk;
  private final Stage stage;
  private final AppKey app;
  private final Itinerary itinerary;

  /** Closing a dialog does not leave the screen under it, nor what was entered there. */
  private boolean onFirstScreen = true;

  Journey(Atlas atlas, Walk walk, Stage stage, String name) {
    this.atlas = atlas;
    this.walk = walk;
    this.stage = stage;
    Screen screen = stage.eyes().sighted().screen();
    Walk.Position start = walk.start(screen).orElseThrow(Journey::noApp);
    this.app = start.app();
    Signature seen = walk.sight(screen).signature();
    this.itinerary =
        atlas.read(
            app,
            graph -> {
              Node here = graph.node(start.node()).orElseThrow(Journey::noApp);
              return Itinerary.plan(graph, here, seen, name, walk.trail().nodes());
            });
  }

  void travel() {
    Node goal = itinerary.goal();
    if (itinerary.legs().isEmpty()) {
      stage.hint("Already on %s.".formatted(Json.quote(goal.name())));
      return;
    }
    for (Leg leg : itinerary.legs()) {
      stage.progress().report("Going to " + Json.quote(leg.to()));
      boolean closesDialog = sighting().signature().showsDialog();
      take(leg);
      onFirstScreen &= closesDialog;
      Optional<Node> reached = await(leg);
      if (isAt(reached, goal.id()) && !isAt(reached, leg.edge().from())) {
        break;
      }
      if (!isAt(reached, leg.edge().to())) {
        throw astray(leg, reached);
      }
    }
    if (goal.isTitledOtherwise(sighting().signature())
        && goal.isTitledOtherwise(sighting().withoutEchoes())) {
      stage.hint(
          "This is the screen known as %s, with another title.".formatted(Json.quote(goal.name())));
    }
  }

  private void take(Leg leg) {
    Move move = leg.edge().move();
    Control control = move.control();
    try {
      if (move.is(Action.BACK)) {
        back();
      } else if (move.is(Action.TAP) && control != null) {
        tap(leg, control);
      }
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_FOUND || failure.code() == ErrorCode.AMBIGUOUS) {
        miss(leg);
        throw gone(leg);
      }
      throw failure.code() == ErrorCode.UNSUPPORTED ? failure : failure.at(stopped(leg));
    }
  }

  /** On Android the first back would only close the keyboard. */
  private void back() {
    if (stage.screen().platform() == Platform.ANDROID
        && stage.rig().driver().handset().keyboard(stage.screen(), false).isPresent()) {
      hop(Action.HIDE_KEYBOARD, Json.object());
    }
    hop(Action.BACK, Json.object());
  }

  private void tap(Leg leg, Control control) {
    if (control.find(view()).isEmpty()) {
      hop(Action.SCROLL_TO, Targets.toJson(control.query()));
    }
    Element element = control.find(view()).orElseThrow(() -> gone(leg));
    // The control may say something else by now, or the form may have been filled in.
    boolean edited = onFirstScreen && walk.input().isOn(stage.screen());
    Optional<Caution> caution = new Tap(stage.screen(), element).caution(edited);
    if (caution.isPresent()) {
      throw leg.refusal(caution.get(), itinerary.goal().name(), "Stopped before it.");
    }
    hop(Action.TAP, Json.object().put("ref", view().ref(element)));
  }

  /** Where the leg has led. A slow app is given time, but no step is sent twice. */
  private Optional<Node> await(Leg leg) {
    Edge edge = leg.edge();
    Optional<Node> reached = locate(edge.to());
    for (int polls = 0; !isAt(reached, edge.to()) && polls < patience(edge, reached); polls++) {
      hop(Action.WAIT, Json.object().put("durationMs", POLL_MILLIS));
      reached = locate(edge.to());
    }
    return reached;
  }

  private int patience(Edge edge, Optional<Node> reached) {
    boolean still = isAt(reached, edge.from());
    if (stage.screen().busy()
        || stage.screen().elements().isEmpty()
        || (still && edge.move().is(Action.WAIT))) {
      return POLLS_WHILE_LOADING;
    }
    return still ? POLLS_WHILE_STILL : 0;
  }

  private Optional<Node> locate(int likely) {
    Sighting sighting = sighting();
    return walk.app(sighting)
        .filter(app::equals)
        .flatMap(same -> atlas.read(same, graph -> sighting.in(graph, likely)));
  }

  private Failure astray(Leg leg, Optional<Node> reached) {
    boolean still = isAt(reached, leg.edge().from());
    if (still) {
      miss(leg);
    }
    String found = reached.map(Node::name).orElseGet(() -> sighting().names().get(0));
    return new Failure(
        ErrorCode.EXPECTATION_FAILED,
        "%s: %s, instead of leading to %s."
            .formatted(
                stopped(leg),
                still ? "it did not leave the screen" : "it led to " + Json.quote(found),
                Json.quote(leg.to())),
        "Go on from the current screen.");
  }

  private Failure gone(Leg leg) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        stopped(leg) + ": that element is no longer there, or not the only one. It was not tapped.",
        "Go on from the current screen; the new way is learned.");
  }

  private String stopped(Leg leg) {
    return "Stopped at hop %d of %d, %s"
        .formatted(itinerary.legs().indexOf(leg) + 1, itinerary.legs().size(), leg.words());
  }

  private void miss(Leg leg) {
    atlas.update(app, editor -> editor.miss(leg.edge()));
  }

  private void hop(Action action, ObjectNode fields) {
    stage.hop(Step.parse(fields.put("action", action.word())));
  }

  private View view() {
    return stage.eyes().sighted();
  }

  private Sighting sighting() {
    return walk.sight(view().screen());
  }

  private static boolean isAt(Optional<Node> reached, int node) {
    return reached.filter(found -> found.id() == node).isPresent();
  }

  private static Failure noApp() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "The current screen is blank or belongs to no app or site, so no route starts here.",
        "Open the app or a page first.");
  }
}
