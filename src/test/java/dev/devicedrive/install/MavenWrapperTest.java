package dev.devicedrive.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.install.Machine.Result;
import dev.devicedrive.testing.StaticSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class MavenWrapperTest extends OnMachine {
  @Test
  void usesMavenFromPathWhenItIsNewEnough() throws Exception {
    machine.environment.put("DEVICE_DRIVE_MAVEN_URL", "file:///none");
    for (String version : new String[] {"3.8.1", "3.10.0", "4.0.0"}) {
      Machine.maven(machine.bin.resolve("mvn"), version);
      assertThat(mvnw().out()).containsExactly("maven " + version + ": verify");
    }
  }

  @Test
  void namesNoCollectorSinceJavaRefusesASecondBesideTheUsers() {
    assertThat(Path.of(".mvn/jvm.config")).content().doesNotContainPattern("Use\\w+GC");
  }

  @Test
  void downloadsThePinnedMavenOnceWhenPathHasAnOldOneOrNone() throws Exception {
    Machine.maven(machine.bin.resolve("mvn"), "3.6.3");
    pin(checksum(archive()));
    assertThat(download("/maven.tar.gz").out()).containsExactly("maven 3.9.0: verify");

    Files.delete(machine.bin.resolve("mvn"));
    assertThat(mvnw().out()).containsExactly("maven 3.9.0: verify");
  }

  @Test
  void aDownloadWithAnotherChecksumIsNeitherRunNorKept() throws Exception {
    Files.delete(machine.bin.resolve("mvn"));
    String actual = checksum(archive());
    pin("0".repeat(64));
    Result result = download("/maven.tar.gz");

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("checksum " + actual);
    assertThat(machine.builds()).isEmpty();
    assertThat(machine.home.resolve(".cache/device-drive")).isEmptyDirectory();
  }

  @Test
  void aFailedDownloadSaysWhatToDo() throws Exception {
    Files.delete(machine.bin.resolve("mvn"));
    Result result = download("/missing");
    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("could not download", "DEVICE_DRIVE_MAVEN_URL");
  }

  private Result download(String path) throws Exception {
    try (StaticSite site = StaticSite.ofFolder(machine.home)) {
      machine.environment.put("DEVICE_DRIVE_MAVEN_URL", site.url(path));
      return mvnw();
    }
  }

  private Result mvnw() throws Exception {
    return machine.run(machine.checkout.resolve("mvnw"), "verify");
  }

  private Path archive() throws Exception {
    Machine.maven(machine.home.resolve("apache-maven-3.9.0/bin/mvn"), "3.9.0");
    machine.run(machine.bin.resolve("tar"), "-czf", "maven.tar.gz", "apache-maven-3.9.0");
    return machine.home.resolve("maven.tar.gz");
  }

  private void pin(String checksum) throws Exception {
    Machine.write(
        machine.checkout.resolve(".mvn/download.properties"),
        "version=3.9.0\ntar_sha256=" + checksum + "\n");
  }

  private static String checksum(Path file) throws Exception {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
  }
}
