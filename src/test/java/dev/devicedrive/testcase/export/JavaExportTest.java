package dev.devicedrive.testcase.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles the Java export with the test class path, and runs it with JUnit's own launcher. */
class JavaExportTest extends ExportContract {
  /** The launcher is there only at run time, so this is compiled beside the export. */
  private static final String RUNNER =
      """
      import org.junit.platform.engine.discovery.DiscoverySelectors;
      import org.junit.platform.launcher.EngineFilter;
      import org.junit.platform.launcher.core.*;
      import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

      class Runner {
        public static void main(String[] names) {
          var listener = new SummaryGeneratingListener();
          var request = LauncherDiscoveryRequestBuilder.request()
              .selectors(DiscoverySelectors.selectClass(names[0]))
              .filters(EngineFilter.includeEngines("junit-jupiter"));
          LauncherFactory.create().execute(request.build(), listener);
          listener.getSummary().printFailuresTo(new java.io.PrintWriter(System.out, true));
          var summary = listener.getSummary();
          System.exit(summary.getTestsSucceededCount() > 0 && summary.getTotalFailureCount() == 0 ? 0 : 1);
        }
      }
      """;

  @Override
  String format() {
    return "java";
  }

  @Override
  List<String> prepare(String source, Path folder) throws Exception {
    String name = source.replaceFirst("(?s).*?\nclass (\\w+).*", "$1");
    Class<?> launcher = Class.forName("org.junit.platform.launcher.Launcher");
    String classPath =
        String.join(
            File.pathSeparator,
            folder.toString(),
            System.getProperty("java.class.path"),
            Path.of(launcher.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString());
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
                classPath,
                Files.writeString(folder.resolve(name + ".java"), source).toString(),
                Files.writeString(folder.resolve("Runner.java"), RUNNER).toString());
    assertThat(exit).as("%s", messages).isZero();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath, "Runner", name);
  }
}
