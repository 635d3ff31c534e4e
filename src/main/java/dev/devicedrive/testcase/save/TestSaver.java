package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.session.SessionHandles;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.testcase.file.FormatOneMigration;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestFiles;
import dev.devicedrive.testcase.file.TestWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Saves a session, open or ended, as a test: first in a file, then in the cloud. */
public final class TestSaver {
  private final SessionStore store;
  private final CloudSelector clouds;
  private final TestFiles files;
  private final AppSource apps;
  private final Set<String> secretsSet;

  /**
   * What was saved. A list with nothing in it is null.
   *
   * @param secrets the variables that a run needs
   * @param proposedCheck a last step for a test whose last action nothing checks
   * @param cloud null where no copy in the cloud was wanted
   */
  public record Saved(
      String path,
      int steps,
      @Nullable List<String> secrets,
      @Nullable List<String> warnings,
      @Nullable ObjectNode proposedCheck,
      @Nullable ObjectNode cloud,
      @Nullable Boolean simulated) {}

  /** {@code secretsSet} names the secrets in the environment. */
  public TestSaver(
      Workspace workspace, SessionStore store, CloudSelector clouds, Set<String> secretsSet) {
    this.secretsSet = secretsSet;
    this.store = store;
    this.clouds = clouds;
    this.files = new TestFiles(workspace);
    this.apps = new AppSource(workspace);
  }

  /**
   * Saves the steps that succeeded.
   *
   * @param cloud on by default for a session that Kobiton has a number for
   * @param addCheck whether to end the test with the check that would otherwise be proposed
   */
  public Saved save(
      String sessionId,
      String givenName,
      Optional<Boolean> cloud,
      boolean overwrite,
      boolean addCheck,
      Progress progress) {
    String name = files.name(givenName);
    SessionFolder folder = store.get(sessionId);
    SessionRecord record = folder.record();
    SessionHandle handle = SessionHandles.of(folder, record);
    List<RecordedStep> recorded = RecordedStep.allIn(folder);
    SecretNames secretNames =
        new SecretNames(
            name,
            recorded.stream()
                .flatMap(one -> one.stored().step().stream())
                .flatMap(step -> step.secret().stream())
                .map(TypeStep.Secret::nameWithoutPrefix)
                .toList(),
            () ->
                Stream.concat(secretsSet.stream(), files.secretsOfOthers(name))
                    .collect(Collectors.toSet()));
    TestStepBuilder builder = new TestStepBuilder(recorded, secretNames, folder);
    if (builder.steps().isEmpty()) {
      throw Failure.badInput(
          String.join(
                  " ",
                  "The session has no step that can be saved.",
                  String.join(" ", builder.warnings()))
              .strip(),
          "Drive it with act first; to check a screen, use an expect step.");
    }
    builder.steps().stream()
        .filter(
            step ->
                Set.of(Action.UPLOAD.word(), Action.INSTALL_APP.word())
                    .contains(step.path("action").asString()))
        .forEach(step -> step.put("path", apps.portable(step.path("path").asString())));
    Map<UseStep, TestCase> used = usedBy(builder, name);

    List<String> warnings = new ArrayList<>(builder.warnings());
    List<ObjectNode> steps = new ArrayList<>(builder.steps());
    Optional<UncheckedEnd> unchecked =
        UncheckedEnd.of(
            builder.kept(),
            folder,
            use ->
                Objects.requireNonNull(used.get(use))
                    .allSteps()
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .step());
    Optional<ObjectNode> check = unchecked.flatMap(UncheckedEnd::check);
    if (addCheck && check.isPresent()) {
      steps.add(check.get());
    } else {
      unchecked.map(UncheckedEnd::warning).ifPresent(warnings::add);
    }
    // An earlier release knew fewer names of credentials, so its record may hold one.
    ObjectNode masked =
        CapabilitySecrets.hide(FormatOneMigration.withReset(record.start()), folder.redactor());
    ObjectNode start =
        secretNames
            .withPlaceholders(Json.mapStrings(masked, VariableSyntax::escape), "")
            .asObject();
    Json.text(start.path("app"))
        .ifPresent(app -> start.put("app", durableApp(app, handle, warnings)));
    Path file =
        files.write(
            name, TestWriter.of(name, record.intent(), start, steps, builder.screens()), overwrite);
    List<String> secrets =
        files.read(name).secrets().stream().map(bare -> Settings.SECRET_PREFIX + bare).toList();
    return new Saved(
        file.toString(),
        steps.size(),
        secrets.isEmpty() ? null : secrets,
        warnings.isEmpty() ? null : warnings,
        addCheck ? null : check.orElse(null),
        cloud.orElse(record.kobitonSessionId() != null)
            ? new CloudCopy(clouds, record, handle, progress).save(name, builder.unrecorded())
            : null,
        record.simulated() ? true : null);
  }

  /** Refuses a cycle: a test that came to use itself would be lost, with the steps that it had. */
  private Map<UseStep, TestCase> usedBy(TestStepBuilder builder, String name) {
    Map<UseStep, TestCase> used = new HashMap<>();
    for (TestStepBuilder.Kept one : builder.kept()) {
      if (one.step() instanceof UseStep use) {
        try {
          used.put(use, files.readUsed(use.test(), List.of(name)));
        } catch (Failure failure) {
          throw failure.at("Nothing was saved");
        }
      }
    }
    return used;
  }

  /**
   * The app reference to save. An upload to the built-in sandbox is lost when the process ends, so
   * the test names the local file instead.
   */
  private String durableApp(String app, SessionHandle handle, List<String> warnings) {
    Optional<LedgerHistory.Upload> upload =
        clouds
            .named(handle.device().provider())
            .filter(KobitonProvider::simulated)
            .flatMap(sandbox -> sandbox.historyOf(handle).upload(one -> isReferredTo(one, app)));
    if (upload.isEmpty()) {
      return apps.portable(app);
    }
    Optional<String> file = apps.fileOf(upload.get());
    if (file.isEmpty()) {
      warnings.add(
          "%s lasts only as long as this server. Set start.app in the test to the path of %s."
              .formatted(app, Json.quote(upload.get().filename())));
    }
    return file.orElse(app);
  }

  private static boolean isReferredTo(LedgerHistory.Upload upload, String app) {
    return app.equals("kobiton-store:v" + upload.versionId())
        || app.equals("kobiton-store:" + upload.appId());
  }
}
