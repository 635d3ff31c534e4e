package dev.devicedrive.sandbox.http;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions.FaultOptions;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.Event.Fault;
import dev.devicedrive.sandbox.log.Event.Moment;
import dev.devicedrive.sandbox.log.EventLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Decides which requests go wrong, and how. One seed gives one series of decisions. */
public final class FaultInjector {
  private static final List<Fault> ON_THE_WIRE =
      List.of(Fault.RESET, Fault.STALL, Fault.THROTTLE, Fault.GATEWAY, Fault.CUT_BODY);

  /** A vanished session costs a whole new one, so it is much rarer than the other faults. */
  private static final int ONE_VANISHES_IN = 50;

  private record PlannedFault(Fault fault, Moment moment, String pathEnd) {}

  private final FaultOptions options;
  private final Time time;
  private final EventLog log;
  private final Consumer<String> vanish;
  private final SplittableRandom random;
  private final List<PlannedFault> ordered = new ArrayList<>();
  private int gatewayPages;

  /** {@code vanish} ends the session with the given WebDriver id. */
  public FaultInjector(FaultOptions options, Time time, EventLog log, Consumer<String> vanish) {
    this.options = options;
    this.time = time;
    this.log = log;
    this.vanish = vanish;
    random = new SplittableRandom(options.seed());
  }

  public synchronized void failNext(Fault fault, Moment moment, String pathEnd) {
    ordered.add(new PlannedFault(fault, moment, pathEnd));
  }

  /** Carries out a request, unless a fault comes first, and returns what the client gets. */
  public HttpReply around(Request request, Supplier<HttpReply> work) {
    String sessionId = request.segment(0).equals("session") ? request.segment(1) : "";
    PlannedFault planned = draw(request.path(), !sessionId.isEmpty()).orElse(null);
    if (planned == null) {
      return work.get();
    }
    String described = request.method() + " " + request.path();
    log.add(new Event.FaultInjected(sessionId, planned.fault(), planned.moment(), described));
    Optional<HttpReply> done =
        planned.moment() == Moment.AFTER ? Optional.of(work.get()) : Optional.empty();
    return switch (planned.fault()) {
      case RESET -> HttpReply.none();
      case STALL -> {
        time.sleep(options.stall());
        yield HttpReply.none();
      }
      case THROTTLE -> new RejectedRequest(429, "Too many requests").asRest();
      case GATEWAY -> gatewayPage();
      case CUT_BODY -> done.orElseGet(this::gatewayPage).cut();
      case VANISH -> {
        vanish.accept(sessionId);
        yield done.orElseGet(work);
      }
    };
  }

  private synchronized Optional<PlannedFault> draw(String path, boolean inSession) {
    Optional<PlannedFault> first =
        ordered.stream().filter(s -> path.endsWith(s.pathEnd())).findFirst();
    first.ifPresent(ordered::remove);
    if (first.isPresent() || random.nextDouble() >= options.rate()) {
      return first;
    }
    Fault fault =
        inSession && random.nextInt(ONE_VANISHES_IN) == 0
            ? Fault.VANISH
            : ON_THE_WIRE.get(random.nextInt(ON_THE_WIRE.size()));
    // A 429 promises that nothing was done, so it never follows the work.
    boolean after = random.nextBoolean() && fault != Fault.THROTTLE;
    return Optional.of(new PlannedFault(fault, after ? Moment.AFTER : Moment.BEFORE, path));
  }

  private synchronized HttpReply gatewayPage() {
    int turn = gatewayPages++ % 3;
    String title =
        List.of("502 Bad Gateway", "503 Service Unavailable", "504 Gateway Time-out").get(turn);
    return HttpReply.html(
        502 + turn,
        "<html><head><title>%s</title></head><body><h1>%s</h1></body></html>"
            .formatted(title, title));
  }
}
