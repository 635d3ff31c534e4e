package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.testing.Launch;
import java.util.List;

/** The server's own processor time for a step, and how it grows with the screen and the store. */
final class Steps {
  private static final int ELEMENTS = 300;
  private static final int ROUNDS = 5;
  private static final int STEPS = 20;
  private static final int SESSIONS_AT_ONCE = 10;

  /** Two servers doing the same work differ by up to this much. */
  private static final double NOISE = 1.1;

  private Steps() {}

  static List<Row> bySize(Programs programs) {
    assertThat(AppReader.read(Catalogue.source(ELEMENTS, 0, 0)).elements()).hasSize(ELEMENTS);
    try (ShopHub hub = new ShopHub(ELEMENTS, tap -> 0);
        ShopHub largeHub = new ShopHub(10 * ELEMENTS, tap -> 0);
        Shopper usual = new Shopper(programs.ours(), hub);
        Shopper large = new Shopper(programs.ours(), largeHub)) {
      usual.visit(SESSIONS_AT_ONCE, 30);
      large.visit(1, 20);
      Costs costs = inTurns(usual, large, STEPS / 4);
      return List.of(
          Row.atMost("Processor time for a step on 300 elements", costs.usual, 50, " ms", ""),
          Row.ratio("The same on 3,000 elements", costs.large, costs.usual, 12));
    }
  }

  /** Both servers walk the same 30 screens, which their graphs already hold. */
  static List<Row> byHistory(Programs programs) {
    Launch young = withHistory(programs.ours(), 1);
    Launch old = withHistory(programs.ours(), 10);
    try (ShopHub hub = new ShopHub(ELEMENTS, tap -> tap % 30);
        ShopHub otherHub = new ShopHub(ELEMENTS, tap -> tap % 30);
        Shopper usual = new Shopper(young, hub);
        Shopper large = new Shopper(old, otherHub)) {
      usual.visit(SESSIONS_AT_ONCE, 15);
      large.visit(SESSIONS_AT_ONCE, 15);
      Costs costs = inTurns(usual, large, STEPS);
      assertThat(usual.screensInGraph()).isEqualTo(30);
      assertThat(large.screensInGraph()).isEqualTo(300);
      return List.of(
          Row.ratio(
              "A step with a store and a graph ten times larger", costs.large, costs.usual, NOISE));
    }
  }

  private record Costs(double usual, double large) {}

  private static Costs inTurns(Shopper usual, Shopper large, int largeSteps) {
    String usualSession = usual.open();
    String largeSession = large.open();
    Samples usualCosts = new Samples();
    Samples largeCosts = new Samples();
    for (int round = 0; round < ROUNDS; round++) {
      usualCosts.add(usual.cost(usualSession, STEPS));
      largeCosts.add(large.cost(largeSession, largeSteps));
    }
    return new Costs(usualCosts.median(), largeCosts.median());
  }

  /** Leaves 10 sessions and 30 screens in the workspace, so many times over. */
  private static Launch withHistory(Launch launch, int times) {
    try (ShopHub hub = new ShopHub(30, tap -> tap % (30 * times));
        Shopper shopper = new Shopper(launch, hub)) {
      for (int time = 0; time < times; time++) {
        shopper.visit(SESSIONS_AT_ONCE, 3);
      }
    }
    return launch;
  }
}
