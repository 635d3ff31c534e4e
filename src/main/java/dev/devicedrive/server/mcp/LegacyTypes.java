package dev.devicedrive.server.mcp;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;

/** Our tools, replies and resources as the records of the SDK's legacy server. */
final class LegacyTypes {
  private LegacyTypes() {}

  static McpSchema.Tool tool(Tool tool, Map<String, Object> inputSchema) {
    ToolHints hints = ToolHints.of(tool);
    return McpSchema.Tool.builder(tool.name(), inputSchema)
        .description(tool.description())
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(hints.readOnly())
                .destructiveHint(hints.destructive())
                .idempotentHint(hints.idempotent())
                .build())
        .build();
  }

  static McpSchema.CallToolResult result(RedactedReply reply) {
    var result = McpSchema.CallToolResult.builder();
    reply.textBlocks().forEach(result::addTextContent);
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

  static McpSchema.ReadResourceResult result(String uri, ResourceContents contents) {
    McpSchema.ResourceContents item =
        contents instanceof ResourceContents.Text text
            ? McpSchema.TextResourceContents.builder(uri, text.text().text())
                .mimeType(text.mimeType())
                .build()
            : blob(uri, (ResourceContents.Blob) contents);
    return McpSchema.ReadResourceResult.builder(List.of(item)).build();
  }

  private static McpSchema.ResourceContents blob(String uri, ResourceContents.Blob blob) {
    return McpSchema.BlobResourceContents.builder(uri, blob.base64())
        .mimeType(blob.mimeType())
        .build();
  }
}
