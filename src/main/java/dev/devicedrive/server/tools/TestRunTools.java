package dev.devicedrive.server.tools;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.runs.RunCreation;
import dev.devicedrive.device.kobiton.runs.RunOrder;
import dev.devicedrive.device.kobiton.runs.TestRuns;
import dev.devicedrive.device.kobiton.sessions.CloudTestCases;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.insight.history.UserInputs;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools for Kobiton's test cases and runs, and for touches in its live view. */
public record TestRunTools(
    CloudSelector clouds, Supplier<UserInputs> userInputs, Redactor redactor) {
  private static final int MOST_WAIT_SECONDS = 3600;
  private static final int MOST_ROWS = 20;
  private static final int MOST_EVENTS = 200;

  private enum Os {
    ANDROID,
    IOS
  }

  public List<Tool> tools() {
    return List.of(
        Tool.named("listTestCases", "Test cases in Kobiton.")
            .readOnly()
            .order(CallOrder.LATER)
            .takes(
                Param.string("keyword"),
                Param.string("platformName"),
                Param.integer("teamId"),
                Param.integer("page"),
                Param.integer("rowsPerPage"))
            .handle(this::list),
        Tool.named("getTestCase", "A Kobiton test case's steps.")
            .readOnly()
            .takes(Param.string("testCaseId").required(), Param.integer("version"))
            .handle(this::get),
        Tool.named("createTestRun", "Have Kobiton run its test case or suite (paid).")
            .destructive()
            .order(CallOrder.LATER)
            .takes(
                Param.string("testCaseId"),
                Param.integer("version"),
                Param.string("testSuiteId"),
                Param.strings("udids").required(),
                Param.integer("appVersionId"),
                Param.string("appPackage"),
                Param.string("name"))
            .handle(this::create),
        Tool.named("getTestRun", "A Kobiton run's status and failures.")
            .readOnly()
            .takes(Param.string("testRunId").required(), Param.integer("waitSeconds"))
            .handle(this::await),
        Tool.named("terminateTestRun", "Stop a Kobiton run.")
            .destructive()
            .idempotent()
            .takes(Param.string("testRunId").required())
            .handle(
                call ->
                    reply(
                        new TestRuns(cloud())
                            .terminate(
                                call.args().requiredText("testRunId"),
                                intent(call, "Stop a test run")))),
        Tool.named("getUserInputEvents", "The user's touches in the live view.")
            .readOnly()
            .order(CallOrder.SESSION)
            .takes(
                Param.string("sessionId").required(),
                Param.integer("sinceTimestamp"),
                Param.integer("limit"))
            .handle(this::touches));
  }

  private Reply list(ToolCall call) {
    Fields args = call.args();
    Map<String, Object> filter = new HashMap<>();
    args.text("keyword").ifPresent(word -> filter.put("keyword", word));
    args.choice("platformName", Os.class).ifPresent(os -> filter.put("platformName", os.name()));
    for (String name : List.of("teamId", "page")) {
      positive(args, name).ifPresent(number -> filter.put(name, number));
    }
    args.number("rowsPerPage", 1, MOST_ROWS).ifPresent(rows -> filter.put("rowsPerPage", rows));
    Cloud cloud = cloud();
    return reply(
        cloud.asReply(
            "testCases", new CloudTestCases(cloud).list(filter, intent(call, "Find a test case"))));
  }

  private Reply get(ToolCall call) {
    Cloud cloud = cloud();
    return reply(
        cloud.asReply(
            "steps",
            new CloudTestCases(cloud)
                .get(
                    call.args().requiredText("testCaseId"),
                    positive(call.args(), "version"),
                    intent(call, "Read a test case"))));
  }

  private Reply create(ToolCall call) {
    Fields args = call.args();
    RunOrder order =
        new RunOrder(
            ids(args, "testCaseId"),
            positive(args, "version"),
            args.text("testSuiteId"),
            ids(args, "udids"),
            positive(args, "appVersionId"),
            args.text("appPackage"),
            args.text("name"));
    return reply(new RunCreation(cloud(), order, intent(call, "Run a saved test case")).send());
  }

  private Reply await(ToolCall call) {
    Duration wait = Duration.ofSeconds(call.args().integer("waitSeconds", 0, MOST_WAIT_SECONDS, 0));
    return reply(
        new TestRuns(cloud())
            .await(
                call.args().requiredText("testRunId"),
                wait,
                intent(call, "See how a test run stands"),
                call.progress()));
  }

  private Reply touches(ToolCall call) {
    Fields args = call.args();
    return reply(
        userInputs
            .get()
            .of(
                args.requiredText("sessionId"),
                args.number("sinceTimestamp", 0, Long.MAX_VALUE),
                args.number("limit", 1, MOST_EVENTS),
                intent(call, "See what the user did in the live view")));
  }

  /** Kobiton's replies are passed on whole, and may repeat a session's capabilities. */
  private Reply reply(ObjectNode json) {
    CapabilitySecrets.hideWithin(json, redactor);
    return Reply.of(json);
  }

  private Cloud cloud() {
    return clouds.first("runTestCase replays a local test on any device.").cloud();
  }

  /** Kobiton requires a purpose, so one is supplied where the caller has none. */
  private static String intent(ToolCall call, String fallback) {
    return call.userIntent().orElse(fallback);
  }

  private static Optional<Long> positive(Fields args, String name) {
    return args.number(name, 1, Long.MAX_VALUE);
  }

  /** A list of ids, or one text with commas between them. */
  private static List<String> ids(Fields args, String name) {
    if (args.items(name).stream().anyMatch(JsonNode::isContainer)) {
      throw Failure.badInput(
          Json.quote(name) + " must be a list of texts.", "Write it like [\"a\",\"b\"].");
    }
    return args.items(name).stream()
        .flatMap(item -> Stream.of(item.asString("").split(",", -1)))
        .map(String::strip)
        .filter(id -> !id.isEmpty())
        .distinct()
        .toList();
  }
}
