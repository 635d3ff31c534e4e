package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TodoMvcFlow;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code near} without rows, and refs beside a ticking price, in real Chrome. */
@Tag("backends")
class WebLayoutAndStaleTest {
  private static final String HEAD =
      "<!doctype html><meta name=viewport content='width=device-width'>";
  private static final String DELETE =
      "<button onclick=\"out.textContent='Deleted %1$s'\">Delete</button>";
  private static final Map<String, String> ROWS =
      Map.of(
          "/under", DELETE + "<p style='margin:10px 0 120px'>%1$s</p>",
          "/over", "<p>%1$s</p>" + DELETE,
          "/cards", "<h3>%1$s</h3><p>A member</p>" + DELETE);

  private static StaticSite site;
  private static ServerProcess server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    Map<String, String> pages = new HashMap<>();
    ROWS.forEach(
        (path, row) ->
            pages.put(
                path,
                HEAD
                    + "<h1>People</h1>"
                    + Stream.of("Ann", "Bob", "Cy")
                        .map(row::formatted)
                        .collect(Collectors.joining())
                    + "<p id=out>None</p>"));
    pages.put(
        "/ticking",
        HEAD
            + "<p id=price></p><button onclick=\"out.textContent='Bought'\">Buy</button><p id=out>None</p>"
            + "<script>let n = 500; setInterval(() => price.textContent = 'Price ' + ++n, 20)</script>");
    site = StaticSite.ofPages(pages);
    server = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start();
    server.call("startSession", TodoMvcFlow.onChrome(site.url("/over"))).ok();
  }

  @AfterAll
  static void stop() {
    server.call("control", "{'status':'done','reason':'test over'}");
    server.close();
    site.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/under", "/over", "/cards"})
  void eachNameFindsItsOwnButton(String path) {
    open(path);
    for (String name : List.of("Ann", "Bob", "Cy")) {
      assertThat(act("{'action':'tap','target':'Delete','near':'%s'}".formatted(name)).list())
          .contains("Deleted " + name);
    }
  }

  @Test
  void aRefLastsBesideATickingPrice() {
    Matcher buy = Pattern.compile("\\[(e\\d+)] button").matcher(open("/ticking").list());
    assertThat(buy.find()).isTrue();
    assertThat(act("{'action':'tap','ref':'%s'}".formatted(buy.group(1))).list())
        .contains("Bought");
  }

  private static ToolResult open(String path) {
    return act("{'action':'openUrl','text':'%s'}".formatted(site.url(path)));
  }

  private static ToolResult act(String step) {
    return server.call("act", "{'steps':[%s]}".formatted(step)).ok();
  }
}
