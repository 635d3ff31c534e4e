package dev.devicedrive.golden;

import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays a transcript and writes it again with the replies of today. A line {@code > tool
 * {arguments}} is a call, {@code > resource URI} reads a resource, and {@code #} starts a comment.
 * The indented lines are the reply.
 */
final class Transcript {
  private Transcript() {}

  static String play(List<String> lines, ServerClient server, Placeholders placeholders)
      throws IOException {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      if (!line.startsWith(" ")) {
        text.append(line).append('\n');
      }
      if (line.startsWith("> ")) {
        String[] call = placeholders.reveal(line.substring(2)).split(" ", 2);
        String reply =
            call[0].equals("resource")
                ? read(server, call[1])
                : describe(server.call(call[0], call[1]));
        text.append(placeholders.hide(reply).indent(2));
      }
    }
    return text.toString();
  }

  private static String read(ServerClient server, String uri) {
    ObjectNode contents = (ObjectNode) server.readResource(uri).deepCopy();
    String text = contents.remove("text").asString();
    return contents + "\n" + text;
  }

  /** Each block of the reply, and then its other fields unless they only say that all is well. */
  private static String describe(ToolResult reply) throws IOException {
    List<String> parts = new ArrayList<>();
    ObjectNode fields = (ObjectNode) reply.raw().deepCopy();
    for (JsonNode block : fields.remove("content")) {
      parts.add(block.has("text") ? block.get("text").asString() : describeImage(block));
    }
    if (!reply.isError()) {
      fields.remove("isError");
    }
    return String.join("\n--\n", parts) + (fields.isEmpty() ? "" : "\n" + fields);
  }

  private static String describeImage(JsonNode block) throws IOException {
    byte[] bytes = Base64.getDecoder().decode(block.path("data").asString());
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(bytes));
    return "<%s %dx%d>"
        .formatted(block.path("mimeType").asString(), image.getWidth(), image.getHeight());
  }
}
