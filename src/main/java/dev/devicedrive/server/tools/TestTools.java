package dev.devicedrive.server.tools;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.server.mcp.CallOrder;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import dev.devicedrive.session.log.ProblemTally;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.AppChoice;
import dev.devicedrive.testcase.replay.FinishedRun;
import dev.devicedrive.testcase.replay.ResultSummary;
import dev.devicedrive.testcase.replay.RunRequest;
import dev.devicedrive.testcase.replay.TestRunner;
import dev.devicedrive.testcase.save.TestSaver;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** saveTestCase and runTestCase. */
public record TestTools(Supplier<TestSaver> saver, Supplier<TestRunner> runner) {

  public List<Tool> all() {
    return List.of(saveTestCase(), runTestCase());
  }

  private Tool saveTestCase() {
    return Tool.named(
            "saveTestCase",
            "Save a session's successful steps as a test file. Kobiton's copy needs control done first.")
        .ownSession()
        .takes(
            Param.string("sessionId").required(),
            Param.string("name").required().describe("name or suite/name"),
            Param.bool("cloud").describe("false: no copy in Kobiton"),
            Param.bool("overwrite"),
            Param.bool("addCheck").describe("End with an earlier save's proposedCheck"))
        .order(CallOrder.SAVING)
        .handle(
            call -> {
              Fields args = call.args();
              return Reply.of(
                  saver
                      .get()
                      .save(
                          args.requiredText("sessionId"),
                          args.requiredText("name"),
                          args.flag("cloud"),
                          args.flag("overwrite", false),
                          args.flag("addCheck", false),
                          call.progress()));
            });
  }

  private Tool runTestCase() {
    return Tool.named(
            "runTestCase",
            "Replay a saved test or suite on devices in parallel, healing small UI changes.")
        .destructive()
        .ownSession()
        .takes(
            Param.string("name").required().describe("A test, a suite folder, or . for all"),
            Param.strings("udids").describe("Default: as recorded"),
            Param.string("app"),
            Param.object("vars"),
            Param.integer("retries"),
            Param.bool("update").describe("Write repairs to the file"))
        .order(CallOrder.LATER)
        .handle(this::run);
  }

  private Reply run(ToolCall call) {
    Fields args = call.args();
    RunRequest request =
        new RunRequest(
            List.of(args.requiredText("name")),
            args.items("udids").stream().flatMap(item -> udids(item).stream()).toList(),
            args.node("app").map(AppChoice::parse).orElse(AppChoice.NONE),
            Variables.parse("\"vars\"", args.object("vars").orElseGet(Json::object)),
            args.integer("retries", 0, RunRequest.MOST_RETRIES, 0),
            RunRequest.Shard.ALL,
            args.flag("update", false),
            call.clientName());
    FinishedRun run = runner.get().run(request, call.progress());
    List<Result> results = run.record().results();
    boolean suite = results.stream().map(Result::test).distinct().count() > 1;
    // The verdict and the failures come first, since a long reply is cut at its end.
    ObjectNode json = Json.object().put("status", run.record().status().word());
    ObjectNode counts = json.putObject("counts");
    run.record().counts().forEach((status, count) -> counts.put(status.word(), count));
    ArrayNode rows = json.putArray("results");
    results.stream()
        .sorted(Comparator.comparing(Result::status, RunRecord.WORST_FIRST))
        .forEach(result -> rows.add(row(result, suite)));
    run.report().ifPresent(report -> json.put("report", report.toString()));
    putAny(json, "updated", run.updated().stream().map(Path::toString).toList());
    putAny(json, "warnings", run.warnings());
    return Reply.of(json);
  }

  private static List<String> udids(JsonNode item) {
    if (item.isContainer()) {
      throw Failure.badInput(
          "\"udids\" must be a list of texts.", "Write it like [\"sandbox-android\"].");
    }
    return Arrays.asList(item.asString("").split(",", -1));
  }

  private static ObjectNode row(Result result, boolean named) {
    ObjectNode row =
        Json.object().put("test", named ? result.test() : null).put("row", result.row());
    row.put("udid", result.device().udid()).put("status", result.status().word());
    row.put("sessionId", result.sessionId());
    Problem problem = result.failure();
    if (problem != null) {
      row.put("step", problem.step());
      row.put("error", problem.error()).put("message", ResultSummary.problem(problem));
      row.put("suggestion", problem.suggestion() == null ? null : problem.suggestion().text());
      row.put("next", problem.next().text()).put("screenshot", problem.screenshot());
    }
    putAny(row, "otherAttempts", ResultSummary.attempts(result));
    putAny(row, "skipped", ResultSummary.skipped(result));
    putAny(row, "repairs", ResultSummary.repairs(result));
    ProblemTally.show(result.problems(), result.problems().size(), row);
    return Simulated.mark(row, result.device().simulated()).removeNulls();
  }

  private static void putAny(ObjectNode json, String field, List<String> texts) {
    if (!texts.isEmpty()) {
      json.set(field, Json.tree(texts));
    }
  }
}
