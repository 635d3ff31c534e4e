package dev.devicedrive.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.install.Machine.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingJavaTest extends OnMachine {
  @Test
  void withNoJavaBothScriptsSayWhatToInstall() throws Exception {
    Files.delete(machine.bin.resolve("java"));
    assertRefused("found none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_292", "11.0.20"})
  void anOldJdkIsNamed(String version) throws Exception {
    Files.delete(machine.bin.resolve("java"));
    machine.environment.put("JAVA_HOME", machine.jdk(version).toString());
    assertRefused("is Java " + version);
  }

  @Test
  void aJreCannotBuild() throws Exception {
    Files.delete(machine.base.resolve("jdk 17.0.2/bin/javac"));
    assertRefused("only a JRE");
  }

  @Test
  void javaHomeBuildsAndRuns() throws Exception {
    Path jdk = machine.jdk("25");
    machine.environment.put("JAVA_HOME", jdk.toString());
    assertThat(machine.launch().after("java=")).isEqualTo(jdk + "/bin/java");
    assertThat(machine.builds()).containsExactly(jdk.toString());
  }

  @Test
  void anOldOrWrongJavaHomeYieldsToPath() throws Exception {
    for (String javaHome : List.of(machine.jdk("11").toString(), "$JAVA_HOME")) {
      machine.environment.put("JAVA_HOME", javaHome);
      assertThat(machine.launch().after("java=")).endsWith("jdk 17.0.2/bin/java");
    }
  }

  @Test
  void aVersionManagersShimIsAskedWhereJavaLives() throws Exception {
    Path java = machine.jdk("21.0.1").resolve("bin/java");
    Machine.script(machine.bin.resolve("java"), "exec '" + java + "' \"$@\"");
    assertThat(machine.launch().after("java=")).isEqualTo(java.toString());
  }

  private void assertRefused(String reason) throws Exception {
    for (Path script : List.of(machine.launcher(), machine.checkout.resolve("mvnw"))) {
      Result result = machine.run(script);
      assertThat(result.exit()).isOne();
      assertThat(result.out()).isEmpty();
      assertThat(result.err()).contains("JDK 17", reason, "Install");
    }
  }
}
