package dev.devicedrive.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A tool's reply as the client got it. */
public record ToolResult(JsonNode raw) {
  public static ToolResult of(JsonNode response) {
    assertThat(response.has("result")).as("a result in %s", response).isTrue();
    return new ToolResult(response.get("result"));
  }

  /** The first block. */
  public JsonNode json() {
    return Json.MAPPER.readTree(blocks("text", "text").get(0));
  }

  /** A field of the first block as text; fails, showing the reply, if it is absent. */
  public String field(String name) {
    assertThat(json().has(name)).as("%s in %s", name, text()).isTrue();
    return json().get(name).asString();
  }

  /** The element list, or empty text if the reply has none. */
  public String list() {
    return blocks("text", "text").stream().skip(1).findFirst().orElse("");
  }

  /** Every text block: what the model reads. */
  public String text() {
    return String.join("\n", blocks("text", "text"));
  }

  public Optional<byte[]> image() {
    return blocks("image", "data").stream().findFirst().map(Base64.getDecoder()::decode);
  }

  public boolean isError() {
    return raw.path("isError").asBoolean(false);
  }

  /** This reply; fails, showing it, if it is an error. */
  public ToolResult ok() {
    assertThat(isError()).as("isError of %s", text()).isFalse();
    return this;
  }

  /** The error's code; fails, showing the reply, if it is no error. */
  public String error() {
    assertThat(isError()).as("isError of %s", text()).isTrue();
    return field("error");
  }

  @Override
  public String toString() {
    return text();
  }

  private List<String> blocks(String type, String field) {
    return raw.path("content")
        .valueStream()
        .filter(block -> block.path("type").asString().equals(type))
        .map(block -> block.path(field).asString())
        .toList();
  }
}
