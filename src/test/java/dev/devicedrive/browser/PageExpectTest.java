package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** In real Chrome, {@code expect} passes only on what the app itself shows. */
@Tag("backends")
class PageExpectTest {
  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone phone = new ChromePhone(() -> scratch);

  private static String singleQuoted(JsonNode step) {
    return Json.compact(step).replace('"', '\'');
  }

  private static ToolResult expect(String fields) {
    return phone.act("{'action':'expect','timeoutMs':0,%s}".formatted(fields));
  }

  @Test
  void everyKindOfExpectHoldsAndItsOppositeFails() throws IOException {
    phone.visit("/pages/expect-kinds.html?next=/orders");
    for (JsonNode step :
        Json.MAPPER.readTree(
            Files.readString(Path.of("src/test/resources/pages/expect-kinds.json")))) {
      phone.act(singleQuoted(step)).ok();
      ObjectNode opposite = ((ObjectNode) step).deepCopy().put("timeoutMs", 0);
      if (step.has("count")) {
        opposite.put("count", step.path("count").asInt() + 1);
      } else {
        opposite.put("state", step.path("state").asString("").equals("gone") ? "visible" : "gone");
      }
      assertThat(phone.act(singleQuoted(opposite)).error()).isEqualTo("EXPECTATION_FAILED");
    }
  }

  @Test
  void typedTextDoesNotSatisfyAnExpectWhenAddThrows() {
    String[] steps = {
      "{'action':'type','target':'Task','text':'Buy milk'}",
      "{'action':'tap','target':'Add'}",
      "{'action':'expect','text':'Buy milk','timeoutMs':0}"
    };
    phone.open("expect-typed");
    assertThat(phone.act(steps).ok().field("matched")).endsWith("text \"Buy milk\"");

    phone.visit("/pages/expect-typed.html?v2");
    assertThat(phone.act(steps).field("message")).contains("only a field has it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'target':'Note','text':''",
        "'target':'Note','state':'empty'",
        "'text':'Order confirmed'",
        "'target':'All','state':'unchecked'",
        "'target':'All','state':'checked'",
        "'text':'5'",
        "'text':'250'",
        "'text':'SrOnly'",
        "'text':'Collapsed'"
      })
  void aLooseMatchFails(String fields) {
    phone.open("expect-loose");
    assertThat(expect(fields).error()).isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void aPartlyCheckedBoxIsListedAsMixedAndCanBeUnchecked() {
    phone.open("expect-loose");
    assertThat(phone.lines()).contains("checkbox 'All' mixed");
    phone.act("{'action':'tap','target':'All','state':'unchecked'}").ok();
    phone.assertState("i.checked, i.indeterminate", "false false");
  }

  @Test
  void theEndOfALongTextIsNotGone() {
    phone.show("<p>" + "word ".repeat(600) + "Failed</p>");
    assertThat(expect("'text':'Failed','state':'gone'").field("message"))
        .contains("there is still");
    phone.show("<p>" + "word ".repeat(6000) + "Failed</p>");
    assertThat(expect("'text':'Failed','state':'gone'").field("message")).contains("not proven");
  }

  @Test
  void whatNoScrollCanShowIsGoneAndWhatOneCanIsNot() {
    phone.show(
        """
        <nav id=menu style="position:fixed;left:-300px;width:280px">Settings</nav>
        <div id=banner></div><p style=margin-top:3000px>Total: <span id=sum>12</span></p>""");
    expect("'text':'Settings','state':'gone'").ok();
    expect("'target':'menu','state':'gone'").ok();
    expect("'target':'banner','state':'gone'").ok();
    expect("'target':'banner','state':'empty'").ok();
    assertThat(expect("'target':'sum','state':'gone'").field("message")).contains("id=sum \"12\"");
    phone.assertState("scrollY > 0", "true");
  }

  @Test
  void aPageThatFailedToLoadProvesNoAddressAndNoAbsence() {
    String url;
    try (StaticSite closed = StaticSite.ofPages(Map.of())) {
      url = closed.url("/thanks");
    }
    phone.show("<a href=" + url + ">Pay</a>");
    phone.tap("Pay");
    assertThat(expect("'url':'/thanks'").field("message")).contains("failed to load");
    assertThat(expect("'text':'Pay','state':'gone'").field("message")).contains("failed to load");
  }

  @Test
  void aPageThatWentBlankProvesNoAbsence() {
    phone.show(
        "<div id=root><p>Milk</p><button onclick='root.replaceChildren()'>Remove</button></div>");
    phone.tap("Remove").ok();

    assertThat(expect("'text':'Milk','state':'gone'").field("message")).contains("blank");
  }

  @Test
  void neitherExpectNorRawShowsAPagesTokens() {
    phone.show(
        """
        <form id=f>Form <input type=hidden id=h name=h value=mark-1><script id=s>var t='mark-2'</script></form>
        <script>document.cookie='auth_token=mark-3'; localStorage.user='{"accessToken":"mark-4"}'</script>""");
    String script =
        "{'action':'raw','path':'/execute/sync','body':{'script':'return %s','args':[]}}";

    String replies =
        Stream.of(
                expect("'target':'h'"),
                expect("'target':'s'"),
                expect("'target':'f'").ok(),
                phone.act("{'action':'raw','path':'/cookie'}").ok(),
                phone
                    .act(script.formatted("[document.cookie, {...localStorage}, f.outerHTML]"))
                    .ok())
            .map(ToolResult::text)
            .collect(Collectors.joining());

    assertThat(replies).contains("auth_token", "accessToken", "<form").doesNotContain("mark-");
  }
}
