package dev.devicedrive.server.demo;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The turns of the demo: reserve a phone, upload the shop, sign in, buy, and end cleanly. */
public final class Demo {
  /** The name of the secret that the server must be given as the password. */
  public static final String SECRET = "PASSWORD";

  private static final String DEVICE = "sandbox-android";

  private final DemoClient agent;
  private final PrintWriter out;

  public Demo(DemoClient agent, PrintWriter out) {
    this.agent = agent;
    this.out = out;
  }

  public void play(Path appFile) throws IOException {
    out.printf(
        "A scripted agent drives a simulated phone, over JSON-RPC to a real server process.%n%n");
    agent.initialize();
    agent.call("listDevices", Json.object().put("platform", "android"));
    agent.call("reserveDevice", Json.object().put("udid", DEVICE));
    String app = upload(appFile);
    JsonNode session =
        agent.call(
            "startSession",
            Json.object()
                .put("udid", DEVICE)
                .put("app", app)
                .put("intent", "Sign in and buy the Trail Backpack"));
    act(
        step("type", "Email").put("text", "shopper@example.com"),
        step("type", "Password").put("secret", SECRET),
        step("tap", "Sign in"));
    act(step("tap", "Add").put("near", "Trail Backpack"));
    act(step("tap", "Cart"));
    act(step("tap", "Checkout"), step("expect", "Order confirmed"));
    JsonNode end =
        agent.call(
            "control", Json.object().put("status", "done").put("reason", "The order is confirmed"));
    out.println("Session: " + session.path("sessionDir").asString());
    Json.text(end.path("report")).ifPresent(report -> out.println("Report:  " + report));
  }

  private String upload(Path file) throws IOException {
    JsonNode sent = agent.call("uploadAppToStore", Json.object().put("path", file.toString()));
    JsonNode version =
        agent.call("confirmAppUpload", sent.asObject().retain("appPath", "filename"));
    JsonNode parsed =
        agent.call(
            "getAppParsingStatus", version.asObject().retain("versionId").put("waitSeconds", 60));
    return parsed.path("app").asString();
  }

  private void act(ObjectNode... steps) throws IOException {
    agent.call("act", Json.object().set("steps", Json.tree(steps)));
  }

  private static ObjectNode step(String action, String target) {
    return Json.object().put("action", action).put("target", target);
  }
}
