package dev.devicedrive.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.mcp.Tool.Trait;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Our tools, replies and resources as the SDK's records. */
final class SdkTypes {
  private SdkTypes() {}

  static McpSchema.Tool tool(Tool tool, List<Param> params) {
    Map<String, Object> schema = new LinkedHashMap<>();
    Param.schemaOf(params).forEachEntry(schema::put);
    return McpSchema.Tool.builder(tool.name(), schema)
        .description(tool.description())
        .annotations(annotations(tool.traits()))
        .build();
  }

  /**
   * Leaves out each hint that has the protocol's default or no meaning for a read-only tool, since
   * the list costs tokens. {@code readOnlyHint} always stays: Codex refuses a tool without it.
   */
  private static McpSchema.ToolAnnotations annotations(Set<Trait> traits) {
    boolean writes = !traits.contains(Trait.READ_ONLY);
    var hints = McpSchema.ToolAnnotations.builder().readOnlyHint(!writes);
    if (writes && !traits.contains(Trait.DESTRUCTIVE)) {
      hints.destructiveHint(false);
    }
    if (writes && traits.contains(Trait.IDEMPOTENT)) {
      hints.idempotentHint(true);
    }
    if (traits.contains(Trait.CLOSED_WORLD)) {
      hints.openWorldHint(false);
    }
    return hints.build();
  }

  static McpSchema.CallToolResult result(Reply reply) {
    var result = McpSchema.CallToolResult.builder().addTextContent(Json.compact(reply.json()));
    // Some model APIs refuse an empty text block.
    reply.text().filter(text -> !text.isBlank()).ifPresent(result::addTextContent);
    reply
        .image()
        .map(image -> McpSchema.ImageContent.builder(image.base64(), image.mimeType()).build())
        .ifPresent(result::addContent);
    return result.isError(reply.isError()).build();
  }

  static McpSchema.Resource resource(Resource resource) {
    return McpSchema.Resource.builder(resource.uri(), resource.name())
        .description(resource.description())
        .mimeType(resource.mimeType())
        .build();
  }

  static McpSchema.ResourceTemplate template(Resource resource) {
    return McpSchema.ResourceTemplate.builder(resource.uri(), resource.name())
        .description(resource.description())
        .mimeType(resource.mimeType())
        .build();
  }

  static McpSchema.ReadResourceResult result(String uri, Contents contents) {
    McpSchema.ResourceContents item =
        contents instanceof Contents.Text text
            ? McpSchema.TextResourceContents.builder(uri, text.text())
                .mimeType(text.mimeType())
                .build()
            : blob(uri, (Contents.Blob) contents);
    return McpSchema.ReadResourceResult.builder(List.of(item)).build();
  }

  private static McpSchema.ResourceContents blob(String uri, Contents.Blob blob) {
    return McpSchema.BlobResourceContents.builder(uri, blob.base64())
        .mimeType(blob.mimeType())
        .build();
  }
}
