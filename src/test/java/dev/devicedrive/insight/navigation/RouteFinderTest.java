package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Role;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RouteFinderTest {
  private static final EdgeAction BACK = new EdgeAction("back", null, true, null);

  private final GraphEditor editor = new GraphEditor(new Graph(0));

  @BeforeEach
  void addFourScreens() {
    IntStream.rangeClosed(1, 4).forEach(n -> editor.add(GraphStoreTest.look(n), List.of("S" + n)));
  }

  @Test
  void aDetourIsTakenRoundACautionOrAMissButNotOtherwise() {
    link(1, 2, tap("a"));
    link(2, 3, tap("b"));
    link(1, 3, tap("c").with(Caution.IRREVERSIBLE));
    assertThat(route(1, 3)).containsExactly(2, 3);
    link(1, 3, tap("d"));
    assertThat(route(1, 3)).containsExactly(3);
    editor.miss(RouteFinder.shortest(editor.graph(), 1, 3, List.of()).orElseThrow().get(0));
    assertThat(route(1, 3)).containsExactly(2, 3);
  }

  @Test
  void backIsUsedOnlyToRetraceTheSessionsOwnWay() {
    link(3, 1, BACK);
    link(3, 2, BACK);
    link(4, 3, tap("a"));
    assertThat(route(3, 1, 1)).containsExactly(1);
    assertThat(route(3, 1, 2)).isEmpty();
    assertThat(route(3, 1)).isEmpty();
    assertThat(route(4, 1, 1)).isEmpty();
  }

  @Test
  void aBackButtonWithOneKnownEndNeedsNoTrail() {
    EdgeAction button = new EdgeAction("tap", tap("Back").control(), true, null);
    link(3, 1, button);
    assertThat(route(3, 1)).containsExactly(1);
    link(3, 2, button);
    assertThat(route(3, 1)).isEmpty();
  }

  @Test
  void aTapThatSentAFormStaysManualUntilItWorksWithoutInput() {
    link(1, 2, tap("Go").with(Caution.SUBMITS));
    editor.traverse(1, 2, new TransitionCause(tap("Go"), tap("Go"), false));
    assertThat(editor.graph().edgesFrom(1).get(0).move().caution()).isEqualTo(Caution.SUBMITS);
    link(1, 2, tap("Go"));
    assertThat(editor.graph().edgesFrom(1).get(0).move().caution()).isNull();
  }

  private void link(int from, int to, EdgeAction move) {
    editor.traverse(from, to, new TransitionCause(move, move, true));
  }

  private List<Integer> route(int from, int to, Integer... backStack) {
    return RouteFinder.shortest(editor.graph(), from, to, List.of(backStack))
        .orElse(List.of())
        .stream()
        .map(Edge::to)
        .toList();
  }

  private static EdgeAction tap(String label) {
    return new EdgeAction("tap", new EdgeControl(Role.TAB, label, "", "", false), false, null);
  }
}
