package dev.devicedrive.testcase.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ClassArchive;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles the Java export with the test class path, and runs it with JUnit's own launcher. */
class JavaExportTest extends ExportContract {
  /** The launcher is there only at run time, so this is compiled with the first export. */
  private static final String RUNNER =
      """
      import org.junit.platform.engine.discovery.DiscoverySelectors;
      import org.junit.platform.launcher.EngineFilter;
      import org.junit.platform.launcher.core.*;
      import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

      class Runner {
        public static void main(String[] arguments) throws Exception {
          var folder = java.nio.file.Path.of(arguments[0]).toUri().toURL();
          var test = new java.net.URLClassLoader(new java.net.URL[] {folder}).loadClass(arguments[1]);
          var listener = new SummaryGeneratingListener();
          var request = LauncherDiscoveryRequestBuilder.request()
              .selectors(DiscoverySelectors.selectClass(test))
              .filters(EngineFilter.includeEngines("junit-jupiter"));
          LauncherFactory.create().execute(request.build(), listener);
          listener.getSummary().printFailuresTo(new java.io.PrintWriter(System.out, true));
          var summary = listener.getSummary();
          System.exit(summary.getTestsSucceededCount() > 0 && summary.getTotalFailureCount() == 0 ? 0 : 1);
        }
      }
      """;

  private String runnerJar;

  @Override
  String format() {
    return "java";
  }

  @Override
  List<String> prepare(String source, Path folder) throws Exception {
    String name = source.replaceFirst("(?s).*?\nclass (\\w+).*", "$1");
    compile(folder, name, source);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xlog:disable"));
    // The first export leaves a class-data archive, from which the others start sooner.
    if (runnerJar == null) {
      Path classes = Files.createDirectory(folder.resolveSibling("runner"));
      compile(classes, "Runner", RUNNER);
      runnerJar = ClassArchive.jar(classes, folder.resolveSibling("runner.jar"));
    }
    Path archive = folder.resolveSibling("runner.jsa");
    command.add(
        (Files.exists(archive) ? "-XX:SharedArchiveFile=" : "-XX:ArchiveClassesAtExit=") + archive);
    command.addAll(
        List.of(
            "-cp",
            runnerJar + File.pathSeparator + libraries(),
            "Runner",
            folder.toString(),
            name));
    return command;
  }

  private static String libraries() throws Exception {
    Class<?> launcher = Class.forName("org.junit.platform.launcher.Launcher");
    return String.join(File.pathSeparator, ClassArchive.libraries())
        + File.pathSeparator
        + Path.of(launcher.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void compile(Path folder, String name, String source) throws Exception {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                libraries(),
                Files.writeString(folder.resolve(name + ".java"), source).toString());
    assertThat(exit).as("%s", messages).isZero();
  }
}
