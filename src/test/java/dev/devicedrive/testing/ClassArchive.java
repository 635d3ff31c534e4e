package dev.devicedrive.testing;

import dev.devicedrive.core.Lazy;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Java's class-data archive for the JVMs that tests start, which halves their start. Java archives
 * only classes from jars, so the product's classes are packed into one.
 */
public final class ClassArchive {
  private static final String SESSION =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test-client","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"startSession","arguments":{"udid":"sandbox-android"}}}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"act","arguments":{"steps":[{"action":"tap","target":"Browse as guest"}]}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"control","arguments":{"status":"done","reason":"Loaded"}}}
      """;
  private static final Lazy<List<String>> FOR_THE_PRODUCT = new Lazy<>(ClassArchive::train);

  private ClassArchive() {}

  /** The options of {@code java} that give it the tests' class path, and the archive for it. */
  static List<String> options() {
    return FOR_THE_PRODUCT.get();
  }

  /** The jars of the tests' class path. */
  public static List<String> libraries() {
    return entries().filter(entry -> entry.endsWith(".jar")).toList();
  }

  /** Packs a folder of classes into a jar, and returns the jar's path. */
  private static String jar(Path classes, Path jar) {
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "-c0f", jar.toString(), "-C", classes.toString(), ".");
    return jar.toString();
  }

  private static Stream<String> entries() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator));
  }

  private static List<String> train() {
    try {
      Path target = Path.of("target").toAbsolutePath();
      Path folder = Files.createTempDirectory(target, "class-archive");
      Path archive = folder.resolve("classes.jsa");
      List<String> classPath =
          new ArrayList<>(List.of(jar(target.resolve("classes"), folder.resolve("classes.jar"))));
      classPath.addAll(libraries());
      new Launch(folder)
          .program(
              Launch.JAVA,
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "-Djava.awt.headless=true",
              "-XX:ArchiveClassesAtExit=" + archive,
              "-cp",
              String.join(File.pathSeparator, classPath),
              Launch.MAIN)
          .pipe(SESSION);
      entries().filter(entry -> !entry.endsWith(".jar")).forEach(classPath::add);
      return List.of(
          "-XX:SharedArchiveFile=" + archive, "-cp", String.join(File.pathSeparator, classPath));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
