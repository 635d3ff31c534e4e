package dev.devicedrive.insight.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.OwnerOnly;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Writes a page: streamed, so that its size costs no memory, and replaced in one move. */
final class PageFile {
  private final Template template =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .withEscaper(PageFile::escape)
          .withLoader(name -> new StringReader(resource(name + ".mustache").strip()))
          .compile(resource("page.mustache"));

  private final String style = resource("page.css");

  /** The page's content security policy admits this style sheet alone. */
  private final String styleHash =
      Base64.getEncoder().encodeToString(Texts.sha256().digest(style.getBytes(UTF_8)));

  void write(Path file, ReportPage page, ScreenshotSet screenshots) {
    Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      OwnerOnly.file(draft);
      try {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
          render(file, page, screenshots, out);
        }
        Files.move(draft, file, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw AtomicFiles.failure("write", file, e);
    }
  }

  private void render(Path file, ReportPage page, ScreenshotSet screenshots, OutputStream out)
      throws IOException {
    Writer text = new OutputStreamWriter(out, UTF_8);
    int linked = screenshots.linked().size();
    try {
      template.execute(
          page,
          Map.of("style", style, "styleHash", styleHash, "linked", linked == 0 ? "" : linked),
          text);
    } catch (MustacheException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e;
    }
    // The pictures come last, so that a browser shows the words at once.
    text.append("<svg class=\"album\" aria-hidden=\"true\">\n").flush();
    screenshots.writeSymbols(out, file);
    text.append("</svg>\n</body>\n</html>\n").flush();
  }

  /**
   * Escapes HTML with only the entities that the redactor knows, so that a secret learned later is
   * still found in the page.
   */
  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** With Unix line ends, as a browser hashes the style sheet, however it was checked out. */
  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(PageFile.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
