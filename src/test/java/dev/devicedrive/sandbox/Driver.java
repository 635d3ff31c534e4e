package dev.devicedrive.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.SandboxFixture.Answer;
import java.util.List;
import java.util.Map;

/** One WebDriver session over plain HTTP. */
record Driver(SandboxFixture bench, String id, String number) {
  Answer get(String path) {
    return bench.get("/wd/hub/session/" + id + path);
  }

  Answer post(String path, String json) {
    return bench.post("/wd/hub/session/" + id + path, json);
  }

  Answer post(String path, Map<String, ?> json) {
    return bench.send(
        "POST", "/wd/hub/session/" + id + path, SandboxFixture.body(Json.compact(json)));
  }

  Answer quit() {
    return bench.delete("/wd/hub/session/" + id);
  }

  Answer mobile(String command, String arguments) {
    return post(
        "/execute/sync", "{'script':'mobile: %s','args':[{%s}]}".formatted(command, arguments));
  }

  Answer shell(String command, String... args) {
    return post(
        "/execute/sync",
        Map.of(
            "script",
            "mobile: shell",
            "args",
            List.of(Map.of("command", command, "args", List.of(args)))));
  }

  /** The path of the first element that a locator finds. */
  String find(String using, String value) {
    Answer found = post("/element", Map.of("using", using, "value", value));
    assertThat(found.status()).as(value).isEqualTo(200);
    return "/element/" + found.at("/value/ELEMENT");
  }

  String byId(String id) {
    return find("id", id);
  }

  String byLabel(String label) {
    return find("xpath", "//*[@text=\"%s\" or @label=\"%s\"][not(*)]".formatted(label, label));
  }

  void click(String element) {
    assertThat(post(element + "/click", "{}").status()).isEqualTo(200);
  }

  void tap(String id) {
    click(byId(id));
  }

  Answer type(String id, String text) {
    return post(byId(id) + "/value", Map.of("text", text));
  }

  String text(String id) {
    return get(byId(id) + "/text").at("/value");
  }

  String title() {
    return get(find("xpath", "//*[@heading='true' or @traits='Header']") + "/text").at("/value");
  }

  String source() {
    return get("/source").at("/value");
  }

  int top(String element) {
    return get(element + "/rect").json().at("/value/y").asInt();
  }

  void go(String screen) {
    assertThat(post("/url", "{'url':'trailshop://" + screen + "'}").status()).isEqualTo(200);
  }

  /** One finger's W3C actions. */
  Answer finger(String... actions) {
    return post(
        "/actions",
        "{'actions':[{'type':'pointer','id':'f','actions':[" + String.join(",", actions) + "]}]}");
  }

  static String move(int x, int y) {
    return "{'type':'pointerMove','duration':200,'x':%s,'y':%s}".formatted(x, y);
  }
}
