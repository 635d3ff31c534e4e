package dev.devicedrive.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A web server on a free loopback port. A path that ends in a slash serves its index.html. */
public final class StaticSite implements AutoCloseable {
  private static final Map<String, String> TYPES =
      Map.of(
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "json", "application/json",
          "svg", "image/svg+xml",
          "png", "image/png");

  private final HttpServer server;

  private interface Content {
    Optional<byte[]> at(String path) throws IOException;
  }

  private StaticSite(Content content) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", exchange -> answer(exchange, content));
    server.start();
  }

  public static StaticSite ofFolder(Path folder) {
    return new StaticSite(path -> file(folder, path));
  }

  /** As {@link #ofPages}, and beside them the files of folders, each under its path prefix. */
  public static StaticSite ofPagesAndFolders(Map<String, String> pages, Map<String, Path> folders) {
    return new StaticSite(
        path -> {
          Optional<byte[]> body = page(pages, path);
          for (var folder : folders.entrySet()) {
            if (body.isEmpty() && path.startsWith(folder.getKey())) {
              body = file(folder.getValue(), path.substring(folder.getKey().length() - 1));
            }
          }
          return body;
        });
  }

  private static Optional<byte[]> file(Path folder, String path) throws IOException {
    Path root = folder.toAbsolutePath().normalize();
    Path file = root.resolve(withIndex(path).substring(1)).normalize();
    return file.startsWith(root) && Files.isRegularFile(file)
        ? Optional.of(Files.readAllBytes(file))
        : Optional.empty();
  }

  private static Optional<byte[]> page(Map<String, String> pages, String path) {
    return Optional.ofNullable(pages.getOrDefault(path, pages.get(withIndex(path))))
        .map(page -> page.getBytes(StandardCharsets.UTF_8));
  }

  /** Pages by path, such as {@code /} or {@code /cart}. The map is read at each request. */
  public static StaticSite ofPages(Map<String, String> pages) {
    return new StaticSite(path -> page(pages, path));
  }

  /** The URL of a path that starts with a slash. */
  public String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static String withIndex(String path) {
    return path.endsWith("/") ? path + "index.html" : path;
  }

  private static void answer(HttpExchange exchange, Content content) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      Optional<byte[]> body = content.at(path);
      String extension = path.substring(path.lastIndexOf('.') + 1);
      exchange
          .getResponseHeaders()
          .set("Content-Type", TYPES.getOrDefault(extension, "text/html; charset=utf-8"));
      byte[] bytes = body.orElse("Not found".getBytes(StandardCharsets.UTF_8));
      exchange.sendResponseHeaders(body.isPresent() ? 200 : 404, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
