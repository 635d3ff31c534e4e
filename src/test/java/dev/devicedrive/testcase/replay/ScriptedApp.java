package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A server and an Android app that shows the next of some given screens after each tap. */
final class ScriptedApp implements AutoCloseable {
  private static final String TAPS = "POST /(element/7/click|actions)";

  final MockHub hub = new MockHub();
  final InProcessServer server;
  private String sessionId = "";

  ScriptedApp(Path scratch) {
    server =
        InProcessServer.in(scratch)
            .env(hub.environment())
            .env("DEVICE_DRIVE_SECRET_CODE", "marker code 77")
            .startInProcess();
  }

  /** Starts a session on these screens and takes the steps. */
  ScriptedApp drive(List<String> screens, String... steps) {
    show(screens);
    sessionId = server.call("startSession", "{'platformName':'Android'}").ok().field("sessionId");
    server.call("act", "{'steps':[" + String.join(",", steps) + "]}").ok();
    return this;
  }

  /** Starts a session on these screens. */
  ScriptedApp start(String... screens) {
    show(List.of(screens));
    sessionId = server.call("startSession", "{'platformName':'Android'}").ok().field("sessionId");
    return this;
  }

  ToolResult act(String... steps) {
    return server.call(
        "act", "{'sessionId':'%s','steps':[%s]}".formatted(sessionId, String.join(",", steps)));
  }

  /** Writes a format 2 test for this app, with its first step on line 2. */
  Path write(String name, String... steps) {
    return writeWith(name, "'formatVersion':2,'start':{'platformName':'Android'},", steps);
  }

  Path writeWith(String name, String fields, String... steps) {
    Path file = Shopping.file(server.workspace(), name);
    Fixtures.write(
        file, ("{" + fields + "'steps':[\n" + String.join(",\n", steps) + "]}").replace('\'', '"'));
    return file;
  }

  /** The reply of runTestCase on these screens, which may be a refusal. */
  ToolResult runWith(String arguments, String... screens) {
    show(List.of(screens));
    hub.reactsToText();
    return server.call("runTestCase", arguments);
  }

  /** The texts that were sent to fields. */
  List<String> typed() {
    return hub.commands("POST .*/(value|replace_value)|POST /execute/sync").stream()
        .flatMap(command -> command.body().findValuesAsString("text").stream())
        .toList();
  }

  static String field(String hint, String more) {
    return node(
        "EditText",
        "clickable='true' focusable='true' focused='true' hint='%s' %s".formatted(hint, more),
        500,
        600);
  }

  /** Ends the session, and saves it as the test "t". */
  JsonNode save() {
    server.call("control", Shopping.DONE).ok();
    return saveAgain(false);
  }

  JsonNode saveAgain(boolean addCheck) {
    return server
        .call(
            "saveTestCase",
            Map.of("sessionId", sessionId, "name", "t", "overwrite", true, "addCheck", addCheck))
        .ok()
        .json();
  }

  /** A saved step, from 1, with single quotes and without its screen. */
  String savedStep(int number) throws IOException {
    JsonNode test = Json.MAPPER.readTree(Files.readString(Shopping.file(server.workspace(), "t")));
    return Json.compact(test.path("steps").get(number - 1).asObject().without("screen"))
        .replace('"', '\'');
  }

  JsonNode run(String name, String... screens) {
    show(List.of(screens));
    return server.call("runTestCase", Map.of("name", name)).ok().json();
  }

  JsonNode replay(String... screens) {
    return run("t", screens).at("/results/0");
  }

  String status(String... screens) {
    return replay(screens).path("status").asString();
  }

  int taps() {
    return hub.commands(TAPS).size();
  }

  @Override
  public void close() {
    server.close();
    hub.close();
  }

  static String tap(String target) {
    return "{'action':'tap','target':'%s'}".formatted(target);
  }

  static String screen(String title, String... nodes) {
    return android(
        node("TextView", "heading='true' text='" + title + "'", 0, 100), String.join("", nodes));
  }

  static String button(String label, String id) {
    return node(
        "Button",
        "clickable='true' text='%s' resource-id='app:id/%s'".formatted(label, id),
        300,
        400);
  }

  static String line(String text) {
    return node("TextView", "text='" + text + "'", 900, 1000);
  }

  private void show(List<String> screens) {
    Iterator<String> next = screens.iterator();
    hub.reset();
    hub.shows(next.next());
    hub.on(
        TAPS,
        command -> {
          if (next.hasNext()) {
            hub.shows(next.next());
          }
          return MockHub.value(null);
        });
  }
}
