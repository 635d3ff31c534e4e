package dev.devicedrive.testcase.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ClassArchive;
import dev.devicedrive.testing.Finished;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Order;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Compiles the Java export with the tests' libraries, and runs it with JUnit's launcher in this
 * JVM.
 */
@Order(1)
class JavaExportTest extends ExportContract {
  /**
   * In the export's package this hides java.lang.System, so each run has its own variables and
   * output.
   */
  private static final String SYSTEM =
      """
      public class System {
        public static java.util.Map<String, String> variables;
        public static java.io.PrintStream out, err;

        static long nanoTime() { return java.lang.System.nanoTime(); }
        static String getenv(String name) { return variables.get(name); }
        static java.util.Map<String, String> getenv() { return variables; }
      }
      """;

  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Shared, so that the libraries are opened once. */
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, UTF_8);

  @Override
  String format() {
    return "java";
  }

  @Override
  Finished execute(String source, Path folder, Map<String, String> environment) throws Exception {
    String name = source.replaceFirst("(?s).*?\nclass (\\w+).*", "$1");
    compile(
        Files.writeString(folder.resolve(name + ".java"), source),
        Files.writeString(folder.resolve("System.java"), SYSTEM));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream output = new PrintStream(printed, true, UTF_8);
    ByteArrayOutputStream logged = new ByteArrayOutputStream();
    // Selenium logs through java.util.logging, which a process would have on its stderr.
    StreamHandler log = new StreamHandler(logged, new SimpleFormatter());
    Logger.getLogger("").addHandler(log);
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> system = loader.loadClass("System");
      system.getField("variables").set(null, environment);
      system.getField("out").set(null, output);
      system.getField("err").set(null, output);
      TestExecutionSummary summary = launch(loader.loadClass(name));
      summary.printFailuresTo(new PrintWriter(output, true, UTF_8));
      boolean passed = summary.getTestsSucceededCount() > 0 && summary.getTotalFailureCount() == 0;
      log.flush();
      return new Finished(passed ? 0 : 1, printed.toString(UTF_8), logged.toString(UTF_8));
    } finally {
      Logger.getLogger("").removeHandler(log);
    }
  }

  private static TestExecutionSummary launch(Class<?> test) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .selectors(DiscoverySelectors.selectClass(test))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .build(),
            listener);
    return listener.getSummary();
  }

  private static synchronized void compile(Path... sources) {
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "-proc:none",
            "-XDstringConcat=inline",
            "-cp",
            String.join(File.pathSeparator, ClassArchive.libraries()));
    boolean compiled =
        JAVAC
            .getTask(null, FILES, messages, options, null, FILES.getJavaFileObjects(sources))
            .call();
    assertThat(compiled).as("%s", messages.getDiagnostics()).isTrue();
  }
}
