package dev.devicedrive;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.StoredText;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|]*\\|([^|]*)\\|$");
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.devicedrive");

  @Test
  void aPackageUsesOnlyWhatTheTableSaysAndWhatThoseUse() {
    Map<String, Set<String>> allowed = documentedArrows();
    for (JavaClass type : MAIN) {
      assertThat(allowed).containsKey(top(type));
      List<String> used =
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getBaseComponentType())
              .filter(target -> target.getPackageName().startsWith("dev.devicedrive."))
              .map(ArchitectureTest::top)
              .distinct()
              .toList();
      assertThat(used).as(type.getName()).isSubsetOf(allowed.get(top(type)));
    }
  }

  @Test
  void arrowsPointOneWay() {
    slices().matching("dev.devicedrive.(*)..").should().beFreeOfCycles().check(MAIN);
    slices().matching("dev.devicedrive.(*).(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noTwoFilesShareAName() {
    assertThat(
            MAIN.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void theSandboxSharesNoWireCodeWithTheClient() {
    noClasses()
        .that()
        .resideInAPackage("dev.devicedrive.sandbox..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.devicedrive.core.http..", "okhttp3..")
        .check(MAIN);
  }

  @Test
  void screensAndStepsDoNoIo() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.devicedrive.screen..", "dev.devicedrive.step..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.nio.file..",
            "okhttp3..",
            "dev.devicedrive.core.http..",
            "dev.devicedrive.core.store..")
        .check(MAIN);
  }

  @Test
  void onlySettingsReadsTheEnvironment() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Settings.class)
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(MAIN);
  }

  /** Each of these builds its text from our own words and from what was redacted before. */
  @Test
  void fewClassesVouchForTextWithoutTheRedactor() {
    assertThat(callersOf(call -> call.getName().equals("alreadyRedacted")))
        .containsOnly(
            "ElementList",
            "FileRepair",
            "GraphFile",
            "JUnitXml",
            "SessionFolder",
            "StoredLogs",
            "TestWriter");
  }

  /** The others write through AtomicFiles, which takes only redacted text. */
  @Test
  void fewClassesWriteFilesThemselves() {
    assertThat(
            callersOf(
                call ->
                    call.getName().matches("write(String)?|newOutputStream|newBufferedWriter")
                        && (call.getTargetOwner().isEquivalentTo(Files.class)
                            || call.getTargetOwner().isEquivalentTo(RandomAccessFile.class))))
        .containsOnly(
            "AtomicFiles",
            "Credentials",
            "DeviceClaims",
            "Doctor",
            "GraphFile",
            "OwnerFiles",
            "PageFile",
            "SampleApps");
  }

  private static List<String> callersOf(Predicate<JavaAccess<?>> wanted) {
    return MAIN.stream()
        .filter(type -> type.getAccessesFromSelf().stream().anyMatch(wanted))
        .map(type -> type.getName().replaceAll(".*\\.|\\$.*", ""))
        .toList();
  }

  /** A row may name only packages of the rows above it. */
  private static Map<String, Set<String>> documentedArrows() {
    Map<String, Set<String>> allowed = new HashMap<>();
    ROW.matcher(StoredText.of(Path.of("docs/architecture.md")))
        .results()
        .forEach(
            row -> {
              Set<String> uses = new HashSet<>(Set.of(row.group(1)));
              Pattern.compile("\\w+")
                  .matcher(row.group(2))
                  .results()
                  .forEach(name -> uses.addAll(allowed.get(name.group())));
              allowed.put(row.group(1), uses);
            });
    return allowed;
  }

  private static String top(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[2];
  }
}
