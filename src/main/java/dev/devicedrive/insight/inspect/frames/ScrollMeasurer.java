package dev.devicedrive.insight.inspect.frames;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.insight.inspect.DeviceProbe;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.execute.Scrolling;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.session.execute.StepHandler;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.MeasureScrollStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The step {@code measureScroll}: scrolls there and back, and stores how smoothly that went. */
public final class ScrollMeasurer implements StepHandler<MeasureScrollStep> {
  private static final int PAGES = 2;

  private final Measurements store;
  private final Function<Device, Optional<DirectAccess>> directAccess;
  private final PageFrames pageFrames = new PageFrames();

  public ScrollMeasurer(Measurements store, Function<Device, Optional<DirectAccess>> directAccess) {
    this.directAccess = directAccess;
    this.store = store;
  }

  @Override
  public void perform(MeasureScrollStep step, StepExecution execution) {
    String app = execution.reader().requireView().screen().app();
    FrameMetrics metrics =
        switch (execution.driver().platform()) {
          case ANDROID -> onAndroid(execution, step.target(), app);
          case WEB -> inBrowser(execution, step.target());
          case IOS ->
              throw Failure.unsupported(
                  "iOS gives Appium no frame figures for an app. Nothing was sent.",
                  "Measure on Android or in a browser, or profile the app with Instruments.");
        };
    execution.answer(metrics.figures().deepCopy().put("passed", metrics.passed()));
    store.add(execution.context().handle(), app, metrics);
  }

  private FrameMetrics inBrowser(StepExecution execution, Optional<Target> target) {
    Optional<Element> within = target.map(it -> execution.targets().inView(it, Purpose.READ));
    execution.noteTarget(within.orElse(null), null);
    FrameMetrics metrics = pageFrames.measure(execution.driver(), within.map(Element::touch));
    execution.settle(SettleWait.BRIEF);
    return metrics;
  }

  private FrameMetrics onAndroid(StepExecution execution, Optional<Target> named, String app) {
    Optional<Element> list = named.map(it -> listOf(execution, it));
    Optional<Target> target = list.map(it -> new Target.Ref(execution.reader().view().ref(it)));
    DeviceProbe probe =
        new DeviceProbe(
            execution.driver(), directAccess.apply(execution.context().handle().device()));
    // dumpsys would take anything else for one of its options.
    if (!app.matches("\\w[\\w.]*")) {
      throw Failure.unsupported(
          "The screen does not say which app draws it.", "Open the app first.");
    }
    try {
      probe.shell("dumpsys", List.of("gfxinfo", app, "reset"));
    } catch (Failure failure) {
      throw failure.at("Frame figures come from the device's shell");
    }
    GfxInfo reports = new GfxInfo();
    Runnable report =
        () -> reports.add(probe.shell("dumpsys", List.of("gfxinfo", app, "framestats")));
    for (Direction direction : directions(list)) {
      int pages = scroll(execution, target, direction, PAGES, report);
      if (pages > 0) {
        scroll(execution, target, direction.opposite(), pages, report);
        return reports.metrics();
      }
    }
    throw nothingScrolls();
  }

  /** The list that a target is or lies in, since a row would itself scroll away. */
  private static Element listOf(StepExecution execution, Target target) {
    Element named = execution.targets().find(target, Purpose.READ);
    List<Element> all = execution.screen().elements();
    return Stream.iterate(named.index(), i -> i >= 0, i -> all.get(i).parent())
        .map(all::get)
        .filter(it -> it.is(State.SCROLLABLE))
        .findFirst()
        .orElse(named);
  }

  /**
   * The directions to try. Sideways only if the step names a horizontal list: elsewhere such a
   * swipe can dismiss a row.
   */
  private static List<Direction> directions(Optional<Element> list) {
    boolean strip =
        list.filter(
                it ->
                    it.is(State.SCROLLABLE) && it.place().kind().matches(".*(Horizontal|Pager).*"))
            .isPresent();
    return strip ? List.of(Direction.RIGHT, Direction.LEFT) : List.of(Direction.DOWN, Direction.UP);
  }

  /** Returns how many times the content moved. */
  private static int scroll(
      StepExecution execution,
      Optional<Target> target,
      Direction direction,
      int most,
      Runnable afterEach) {
    int pages = 0;
    while (pages < most && new Scrolling(execution).once(target.orElse(null), direction)) {
      afterEach.run();
      pages++;
    }
    return pages;
  }

  static Failure nothingScrolls() {
    return new Failure(
        ErrorCode.NOT_INTERACTABLE,
        "Nothing scrolls here, so there is nothing to measure.",
        "Open a screen with more content than fits, or name its list.");
  }
}
