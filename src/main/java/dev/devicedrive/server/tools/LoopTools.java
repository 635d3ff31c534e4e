package dev.devicedrive.server.tools;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.server.loop.AgentLoop;
import dev.devicedrive.server.loop.ScreenReply;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.Verdict;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.SetPermissionStep;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.StepTemplate;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The tools of the loop: startSession, screen, act and control. */
public final class LoopTools {
  private static final int DEFAULT_MAX_ITERS = 100;

  private final Supplier<AgentLoop> loop;
  private final Workspace workspace;
  private final Settings settings;

  public LoopTools(Supplier<AgentLoop> loop, Workspace workspace, Settings settings) {
    this.loop = loop;
    this.workspace = workspace;
    this.settings = settings;
  }

  public List<Tool> all() {
    return List.of(startSession(), screen(), act(), control());
  }

  private Tool startSession() {
    return Tool.named(
            "startSession",
            "Start a session on a device and get its first screen. Waits until device and app are ready."
                + " Cloud time is paid: always end with control.")
        .ownSession()
        .takes(
            Param.string("udid").describe("From listDevices"),
            Param.string("intent").describe("The goal"),
            Param.string("app")
                .describe("kobiton-store: reference, URL, local file or installed app's id"),
            Param.bool("reset").describe("Erase the app's data; ask the user first"),
            Param.string("browserName"),
            Param.string("url").describe("Opened first"),
            Param.string("locale").describe("Such as de-DE"),
            Param.bool("video"),
            Param.string("platformName"),
            Param.object("capabilities"),
            Param.integer("maxIters").describe("Ends after this many steps; default 100"),
            Param.bool("liveView").describe("Open a window for the user to watch"),
            Param.bool("keepAlive").describe("Outlive this server"),
            Param.string("workspace").describe("Absolute project folder for .kobiton/"))
        .order(CallOrder.START)
        .handle(this::start);
  }

  private Reply start(ToolCall call) {
    Fields args = call.args();
    int maxIters =
        args.number("maxIters", 1, Integer.MAX_VALUE - 1)
            .map(Long::intValue)
            .orElseGet(() -> settings.number("MAX_ITERS", 1, DEFAULT_MAX_ITERS));
    String intent = args.text("intent").or(call::userIntent).orElse("");
    SessionPlan plan = SessionPlan.forAgent(args, intent, call.clientName(), maxIters);
    args.text("workspace").ifPresent(workspace::moveTo);
    return reply(loop.get().start(plan, call.progress()));
  }

  private Tool screen() {
    return Tool.named(
            "screen", "The full element list and an image. Rarely needed: act returns the screen.")
        .readOnly()
        .ownSession()
        .takes(
            Param.string("sessionId"),
            Param.bool("xmlOnly").describe("No image"),
            Param.bool("pngOnly").describe("No list"),
            Param.string("find").describe("Only elements with this text"),
            Param.integer("offset"),
            Param.bool("bounds"),
            Param.string("region").describe("Ref or x,y,w,h: zoom the image"))
        .order(CallOrder.SESSION)
        .handle(
            call -> {
              Fields args = call.args();
              IterationRequest.Look look =
                  new IterationRequest.Look(
                      args.flag("xmlOnly", false),
                      args.flag("pngOnly", false),
                      args.text("find").orElse(null),
                      args.integer("offset", 0, Integer.MAX_VALUE, 0),
                      args.flag("bounds", false),
                      args.text("region").orElse(null));
              return reply(loop.get().screen(args.text("sessionId"), look));
            });
  }

  private Tool act() {
    return Tool.named(
            "act",
            "Do steps in order, wait for the screen to settle, and return it or its changes (+ - ~)."
                + " Stops at the first failure; done counts the steps that ran. A step's target is ref, or target/role/near, or x,y in"
                + " image pixels. Prove a result with expect. After OUTCOME_UNKNOWN check the screen before repeating.")
        .destructive()
        .ownSession()
        .takes(Param.string("sessionId"), steps().required(), Param.bool("screenshot"))
        .order(CallOrder.SESSION)
        .handle(
            call -> {
              Fields args = call.args();
              List<StepTemplate> steps = StepJson.parseAll(args.items("steps"));
              return reply(
                  loop.get()
                      .act(
                          args.text("sessionId"),
                          steps,
                          args.flag("screenshot", false),
                          call.progress()));
            });
  }

  private static Param steps() {
    return Param.objects(
        "steps",
        Param.choice("action", Action.class).required(),
        Param.string("ref").describe("From the list, such as e4"),
        Param.string("target").describe("Exact label or id"),
        Param.string("role"),
        Param.string("near").describe("Other text in the same row"),
        Param.integer("x"),
        Param.integer("y"),
        Param.string("text")
            .describe(
                "To type (replaces), select or expect; or the key (enter, ctrl+a), URL, app id, landscape|portrait, context, accept|dismiss|button label, lat,lon, goTo screen, test to use, permission, dark|light, offline|slow|online, match|fail"),
        Param.string("secret").describe("A NAME, not a value: types DEVICE_DRIVE_SECRET_<NAME>"),
        Param.bool("submit").describe("type: then press Enter"),
        Param.choice("direction", "up", "down", "left", "right", "in", "out")
            .describe("scroll: where content lies; swipe, pinch: fingers' way"),
        Param.string("to").describe("drag: label or ref"),
        Param.integer("toX"),
        Param.integer("toY"),
        Param.integer("durationMs"),
        Param.choice(
            "state",
            Stream.concat(
                    Stream.of(ExpectStep.Condition.values()),
                    Stream.of(SetPermissionStep.State.values()))
                .map(Spelling::camel)
                .toArray(String[]::new)),
        Param.choice("match", ExpectedText.Match.class),
        Param.integer("count"),
        Param.string("url").describe("expect: in the page's address"),
        Param.integer("timeoutMs"),
        Param.string("as").describe("read: variable, later ${NAME}; ${unique} is built in"),
        Param.string("pattern").describe("read: regex, first group"),
        Param.object("with").describe("use: variables"),
        Param.bool("optional").describe("Skip if the target is absent"),
        Param.string("method"),
        Param.string("path").describe("upload, installApp: workspace file; raw: below the session"),
        Param.object("body"));
  }

  private Tool control() {
    return Tool.named(
            "control",
            "done: end the session cleanly and release its reservation. blocked: the user must answer;"
                + " the session stays open unless end.")
        .destructive()
        .takes(
            Param.string("sessionId"),
            Param.choice("status", Verdict.Status.class).required(),
            Param.string("reason").required(),
            Param.bool("end"),
            Param.bool("keepReservation"))
        .order(CallOrder.ENDING)
        .handle(
            call -> {
              Fields args = call.args();
              Verdict verdict =
                  new Verdict(
                      args.choice("status", Verdict.Status.class)
                          .orElseThrow(() -> Fields.missing("status")),
                      args.requiredText("reason"),
                      args.flag("end", false),
                      args.flag("keepReservation", false));
              return Reply.of(loop.get().control(args.text("sessionId"), verdict));
            });
  }

  private static Reply reply(ScreenReply seen) {
    Reply bare = Reply.of(seen.json()).afterSend(seen.afterwards());
    Reply listed = seen.list().map(bare::withText).orElse(bare);
    Reply whole =
        seen.picture()
            .map(image -> listed.withImage(image.bytes(), image.mimeType()))
            .orElse(listed);
    return seen.failed() ? whole.asError() : whole;
  }
}
