package dev.devicedrive.session.record;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.image.Pictures;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.step.CheckState;
import dev.devicedrive.step.TargetJson;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The JSON files of an iteration, format 1. Users keep these files, so no name here may change.
 * Reading takes what it can: a field that is missing or misshapen counts as absent.
 */
final class IterationJson {
  private IterationJson() {}

  static ObjectNode write(IterationRequest request, Instant at, Optional<Integer> testStep) {
    ObjectNode json = Json.object().put("tool", request.tool()).put("at", at.toString());
    testStep.ifPresent(number -> json.put("testStep", number));
    if (request instanceof IterationRequest.Act act) {
      json.set("step", act.step().json());
      if (!act.origin().templates().isEmpty()) {
        json.set("templates", act.origin().templates());
      }
      act.origin().use().ifPresent(first -> json.put("use", first));
      return json;
    }
    return json.setAll(
        Json.tree(request instanceof IterationRequest.Control control ? control.verdict() : request)
            .asObject());
  }

  static Optional<IterationRequest> readRequest(ObjectNode json) {
    return Optional.ofNullable(
        switch (text(json, "tool")) {
          case "startSession" ->
              new IterationRequest.Start(object(json, "start").orElseGet(Json::object));
          case "screen" ->
              new IterationRequest.Look(
                  flag(json, "xmlOnly"),
                  flag(json, "pngOnly"),
                  Json.text(json.path("find")).orElse(null),
                  json.path("offset").asInt(0),
                  flag(json, "bounds"),
                  Json.text(json.path("region")).orElse(null));
          case "act" ->
              new IterationRequest.Act(
                  step(json),
                  new StepOrigin(
                      object(json, "templates").orElseGet(Json::object),
                      Json.number(json.path("use")).map(Long::intValue)));
          case "control" -> new IterationRequest.Control(verdict(json, "status"));
          default -> null;
        });
  }

  static Optional<Integer> readTestStep(ObjectNode request) {
    return Json.number(request.path("testStep")).map(Long::intValue);
  }

  static ObjectNode write(Verdict verdict) {
    return Json.object().put("control", verdict.status().name()).put("reason", verdict.reason());
  }

  static Verdict readVerdict(ObjectNode json) {
    return verdict(json, "control");
  }

  static ObjectNode write(IterationOutcome outcome) {
    ObjectNode json = Json.object();
    outcome
        .failure()
        .ifPresent(
            failure ->
                json.put("error", failure.code())
                    .put("message", failure.message())
                    .put("next", failure.next())
                    .setAll(failure.details()));
    outcome.millis().ifPresent(millis -> json.put("ms", millis));
    json.setAll(hashAndNotes(outcome));
    outcome.nextRef().ifPresent(ref -> json.put("nextRef", ref));
    return json;
  }

  /** A failure's details stand beside the other fields, so they are read back with them. */
  static IterationOutcome readOutcome(ObjectNode json) {
    return new IterationOutcome(
        Json.text(json.path("error"))
            .map(code -> new StoredFailure(code, text(json, "message"), text(json, "next"), json)),
        Json.number(json.path("ms")),
        text(json, "hash"),
        json.has("changed") ? Optional.of(notes(json)) : Optional.empty(),
        Json.number(json.path("nextRef")).map(Long::intValue));
  }

  private static ObjectNode hashAndNotes(IterationOutcome outcome) {
    ObjectNode json = Json.object();
    outcome
        .notes()
        .ifPresent(notes -> json.put("changed", notes.changed()).put("settled", notes.settled()));
    if (!outcome.hash().isEmpty()) {
      json.put("hash", outcome.hash());
    }
    outcome.notes().ifPresent(notes -> addNotes(notes, json));
    return json;
  }

  private static void addNotes(StepNotes notes, ObjectNode json) {
    notes.size().ifPresent(size -> json.set("size", Json.tree(size)));
    notes
        .touch()
        .ifPresent(
            touch -> json.set("point", Json.tree(touch.point())).put("before", touch.hash()));
    notes.element().ifPresent(element -> json.set("element", write(element)));
    notes.query().ifPresent(query -> json.set("query", TargetJson.toJson(query)));
    notes
        .end()
        .ifPresent(
            end -> {
              ObjectNode to =
                  json.putObject("to").put("x", end.point().x()).put("y", end.point().y());
              end.query().map(TargetJson::toJson).ifPresent(to::setAll);
            });
    notes.value().ifPresent(value -> json.set("value", value));
    if (!notes.hint().isEmpty()) {
      json.put("hint", notes.hint());
    }
    putIfTrue(json, "typedSecret", notes.typedSecret());
    putIfTrue(json, "unrecorded", notes.unrecorded());
    putIfTrue(json, "carriedOut", notes.carriedOut());
    putIfTrue(json, "skipped", notes.skipped());
    for (StepNotes.Hop hop : notes.hops()) {
      ObjectNode item = hashAndNotes(hop.outcome()).set("step", hop.step().json());
      hop.outcome().failure().ifPresent(failure -> item.put("error", failure.code()));
      json.withArrayProperty("hops").add(item);
    }
    notes.toggled().ifPresent(toggled -> json.set("toggled", write(toggled)));
    notes.checks().forEach(check -> json.withArrayProperty("checks").add(check));
    notes.screen().ifPresent(screen -> json.set("screen", write(screen)));
    notes.then().ifPresent(screen -> json.set("then", write(screen)));
  }

  private static StepNotes notes(ObjectNode json) {
    return new StepNotes(
        flag(json, "changed"),
        json.path("settled").asBoolean(true),
        object(json, "size")
            .map(
                size ->
                    new Pictures.Size(size.path("width").asInt(0), size.path("height").asInt(0)))
            .filter(size -> size.width() > 0 && size.height() > 0),
        object(json, "point")
            .filter(point -> point.has("x") && point.has("y"))
            .map(
                point ->
                    new StepNotes.Touch(
                        new Point(point.path("x").asInt(0), point.path("y").asInt(0)),
                        text(json, "before"))),
        object(json, "element").map(IterationJson::element),
        object(json, "query").flatMap(query -> ifValid(() -> TargetJson.query(new Fields(query)))),
        object(json, "to")
            .map(
                to ->
                    new StepNotes.End(
                        new Point(to.path("x").asInt(0), to.path("y").asInt(0)),
                        ifValid(() -> TargetJson.query(new Fields(to))))),
        Optional.ofNullable(json.get("value")),
        text(json, "hint"),
        flag(json, "typedSecret"),
        flag(json, "unrecorded"),
        flag(json, "carriedOut"),
        flag(json, "skipped"),
        objects(json, "hops").map(hop -> new StepNotes.Hop(step(hop), readOutcome(hop))).toList(),
        object(json, "toggled").map(IterationJson::toggled),
        objects(json, "checks").toList(),
        screen(json.path("screen")),
        screen(json.path("then")));
  }

  private static ObjectNode write(Toggled toggled) {
    ObjectNode json = Json.object();
    toggled.state().ifPresent(state -> json.put("state", Spelling.snake(state)));
    toggled.box().ifPresent(box -> json.set("box", TargetJson.toJson(box)));
    return json;
  }

  private static Toggled toggled(ObjectNode json) {
    return new Toggled(
        Spelling.constant(CheckState.class, text(json, "state")),
        object(json, "box").flatMap(box -> ifValid(() -> TargetJson.query(new Fields(box)))));
  }

  private static ObjectNode write(StepNotes.TargetElement element) {
    Rect bounds = element.bounds();
    ObjectNode json =
        Json.object()
            .put("role", element.role())
            .put("label", element.label())
            .put("id", element.id())
            .put("row", element.row());
    json.putArray("bounds")
        .add(bounds.x())
        .add(bounds.y())
        .add(bounds.width())
        .add(bounds.height());
    return json;
  }

  private static StepNotes.TargetElement element(ObjectNode json) {
    IntUnaryOperator edge = index -> json.path("bounds").path(index).asInt(0);
    return new StepNotes.TargetElement(
        text(json, "role"),
        text(json, "label"),
        text(json, "id"),
        text(json, "row"),
        new Rect(edge.applyAsInt(0), edge.applyAsInt(1), edge.applyAsInt(2), edge.applyAsInt(3)));
  }

  private static ObjectNode write(ScreenSummary screen) {
    ObjectNode json =
        Json.object()
            .put("name", screen.name())
            .put("platform", screen.platform())
            .put("size", screen.size());
    ArrayNode controls = json.putArray("controls");
    for (ScreenSummary.Entry entry : screen.controls()) {
      ObjectNode control = entry.control().toJson();
      putIfTrue(control, "row", entry.inRow());
      controls.add(control);
    }
    screen.signature().ifPresent(signature -> json.set("signature", Json.tree(signature)));
    return json;
  }

  private static Optional<ScreenSummary> screen(JsonNode json) {
    if (!json.path("name").isString()) {
      return Optional.empty();
    }
    return Optional.of(
        new ScreenSummary(
            text(json, "name"),
            text(json, "platform"),
            text(json, "size"),
            objects(json, "controls")
                .flatMap(control -> ifValid(() -> Optional.of(entry(control))).stream())
                .toList(),
            object(json, "signature")
                .flatMap(
                    signature ->
                        ifValid(
                            () ->
                                Optional.of(
                                    Json.MAPPER.treeToValue(signature, Signature.class))))));
  }

  /** A label or an id that was masked would never match, so it is dropped. */
  private static ScreenSummary.Entry entry(ObjectNode json) {
    ObjectNode control = json.deepCopy().without("row");
    control.removeIf(value -> value.asString("").contains(Redactor.MASK));
    return new ScreenSummary.Entry(RecordedControl.parse(control), flag(json, "row"));
  }

  private static StoredStep step(JsonNode holder) {
    return new StoredStep(object(holder, "step").orElseGet(Json::object));
  }

  private static Verdict verdict(ObjectNode json, String statusField) {
    return new Verdict(
        Spelling.constant(Verdict.Status.class, text(json, statusField))
            .orElse(Verdict.Status.BLOCKED),
        text(json, "reason"),
        flag(json, "end"),
        flag(json, "keepReservation"));
  }

  private static <T> Optional<T> ifValid(Supplier<Optional<T>> read) {
    try {
      return read.get();
    } catch (Failure | JacksonException misshapen) {
      return Optional.empty();
    }
  }

  private static void putIfTrue(ObjectNode json, String name, boolean value) {
    if (value) {
      json.put(name, true);
    }
  }

  private static boolean flag(JsonNode json, String name) {
    return json.path(name).asBoolean(false);
  }

  private static String text(JsonNode json, String name) {
    return Json.text(json.path(name)).orElse("");
  }

  private static Optional<ObjectNode> object(JsonNode json, String name) {
    return json.path(name).asObjectOpt();
  }

  private static Stream<ObjectNode> objects(JsonNode json, String name) {
    return json.path(name).valueStream().flatMap(item -> item.asObjectOpt().stream());
  }
}
