package dev.devicedrive.server.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Map;

/**
 * Our tools, replies and resources as the records of the SDK's modern server. They have the same
 * names as those in {@link LegacyTypes}, but share no type with them.
 */
final class ModernTypes {
  private ModernTypes() {}

  static McpSchema.Tool tool(Tool tool, Map<String, Object> inputSchema) {
    ToolHints hints = ToolHints.of(tool);
    return McpSchema.Tool.builder(tool.name(), inputSchema)
        .description(tool.description())
        .annotations(
            new McpSchema.ToolAnnotations(
                null, hints.readOnly(), hints.destructive(), hints.idempotent(), null))
        .build();
  }

  static McpSchema.CallToolResult result(RedactedReply reply) {
    var result = McpSchema.CallToolResult.builder();
    reply
        .textBlocks()
        .forEach(text -> result.addContent(McpSchema.TextContent.builder(text).build()));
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
