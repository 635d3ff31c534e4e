package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.node.ObjectNode;

/** A server with one session on {@code chrome-phone} for a class of tests, and a site for it. */
final class ChromePhone implements BeforeAllCallback, AfterAllCallback {
  private static final String HEAD =
      "<!doctype html><meta charset=utf-8><meta name=viewport content='width=device-width,initial-scale=1'>";

  private final Map<String, String> pages = new ConcurrentHashMap<>();
  private final Supplier<Path> scratch;
  private StaticSite site;
  private ServerProcess server;

  ChromePhone(Supplier<Path> scratch) {
    this.scratch = scratch;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    site =
        StaticSite.ofPagesAndFolders(
            pages,
            Map.of(
                "/pages/",
                Path.of("src/test/resources/pages"),
                "/nm/",
                Backends.installed("kits").resolve("node_modules")));
    server =
        ServerProcess.in(scratch.get())
            .env("DEVICE_DRIVE_PROVIDERS", "chrome")
            .env("MAX_ITERS", "1000")
            .start();
    server.call("startSession", "{'udid':'chrome-phone'}").ok();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    server.close();
    site.close();
  }

  /** Opens a file of the tests' {@code pages} folder. */
  void open(String name) {
    visit("/pages/" + name + ".html");
  }

  /** Opens a page made for phones with this body. */
  void show(String body) {
    String path = "/" + pages.size();
    pages.put(path, HEAD + body);
    visit(path);
  }

  void visit(String path) {
    act("{'action':'openUrl','text':'" + site.url(path) + "'}").ok();
  }

  /** The steps are JSON with single quotes. */
  ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  ToolResult tap(String target) {
    return act("{'action':'tap','target':'%s'}".formatted(target));
  }

  ToolResult type(String target, String text) {
    return act("{'action':'type','target':'%s','text':'%s'}".formatted(target, text));
  }

  ToolResult select(String target, String option) {
    return act("{'action':'select','target':'%s','text':'%s'}".formatted(target, option));
  }

  ToolResult deselect(String target, String option) {
    return act(
        "{'action':'select','target':'%s','text':'%s','state':'unchecked'}"
            .formatted(target, option));
  }

  /** The element list, without refs and with single quotes. */
  List<String> lines() {
    return server
        .call("screen", "{'xmlOnly':true}")
        .ok()
        .list()
        .lines()
        .map(line -> line.replaceFirst("\\[e\\d+] ", "").replace('"', '\''))
        .toList();
  }

  /** Asserts on the page's own state: the values of JavaScript expressions, joined by spaces. */
  void assertState(String expressions, String expected) {
    ObjectNode step = Json.object().put("action", "raw").put("path", "/execute/sync");
    step.set("body", Wire.script("return [" + expressions + "].join(' ')"));
    assertThat(server.call("act", Json.object().set("steps", step)).ok().field("value"))
        .as(expressions)
        .isEqualTo(expected);
  }

  /**
   * Kills the processes that draw this server's pages, as a system that is short of memory does.
   */
  void killRenderers() {
    List<ProcessHandle> renderers =
        server
            .handle()
            .descendants()
            .filter(
                process ->
                    StoredText.of(Path.of("/proc/" + process.pid() + "/cmdline"))
                        .contains("--type=renderer"))
            .toList();
    assertThat(renderers).isNotEmpty().allMatch(ProcessHandle::destroyForcibly);
    renderers.forEach(renderer -> renderer.onExit().join());
  }

  ToolResult call(String tool, Object arguments) {
    return server.call(tool, arguments);
  }
}
