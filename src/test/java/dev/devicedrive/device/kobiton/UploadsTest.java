package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.CREATE;
import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static dev.devicedrive.testing.MockKobiton.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Progress;
import dev.devicedrive.device.kobiton.apps.AppFile;
import dev.devicedrive.device.kobiton.apps.ParsingStatus;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Upload;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UploadsTest extends KobitonFixture {
  private static final String PUT = "PUT /storage/demo-x.apk";
  private static final String CONFIRM = "POST /v2/apps";
  private static final String STATUS = "GET /v2/apps/parsing-status";
  private static final String PARSING = "{'app_id':null,'state':'PARSING'}";
  private static final String OK = "{'app_id':70,'state':'OK'}";

  @Test
  void sendsTheBytesToTheSignedAddressWithNoCredential() throws IOException {
    Path apk = apk();

    var sent = provider.uploads().send(AppFile.at(apk), 70L, progress::add);

    assertThat(sent.appPath()).isEqualTo("users/9/apps/demo-x.apk");
    assertThat(kobiton.sent("POST /v2/apps/upload-url"))
        .containsExactly(tree("{'file_name':'demo.apk','app_id':70}"));
    RecordedRequest put = kobiton.requests(PUT).get(0);
    assertThat(put.getTarget()).isEqualTo("/storage/demo-x.apk?Signature=a%2Fb%3D&Expires=1");
    assertThat(put.getBody().toByteArray()).isEqualTo(Files.readAllBytes(apk));
    assertThat(put.getHeaders().toString())
        .contains(
            "x-amz-tagging: unsaved=true",
            "Content-Type: application/octet-stream",
            "Content-Length: " + Files.size(apk))
        .doesNotContain("Authorization");
    assertThat(progress).containsExactly("Uploading demo.apk: 100%");
  }

  @ParameterizedTest
  @CsvSource({
    "a.APK, AndroidManifest.xml",
    "a.aab, base/manifest/AndroidManifest.xml",
    "a.ipa, Payload/My App.app/Info.plist",
    "a.zip, Shop.app/Info.plist"
  })
  void acceptsAnArchiveOnlyWithTheEntryOfItsType(String name, String entry) {
    assertThat(AppFile.at(archive(name, entry, "x")).name()).isEqualTo(name);

    assertThat(
            message("BAD_INPUT", () -> AppFile.at(archive(name, "notes/" + entry + ".txt", "x"))))
        .contains("holds no");
  }

  @Test
  void refusesWhatIsNotAnAppBeforeAByteLeaves() throws IOException {
    Files.writeString(folder.resolve("text.apk"), "private notes");
    Files.createDirectory(folder.resolve("folder.apk"));
    archive("demo.jar", "AndroidManifest.xml", "x");
    try (RandomAccessFile sparse =
        new RandomAccessFile(folder.resolve("huge.apk").toFile(), "rw")) {
      sparse.setLength((4L << 30) + 1);
    }

    Map.of(
            "text.apk",
            "not a whole zip",
            "folder.apk",
            "not a file",
            "demo.jar",
            "not named",
            "huge.apk",
            "4 GB",
            "gone.apk",
            "does not exist",
            "kobiton-store:x",
            "not a store reference")
        .forEach((app, why) -> assertThat(message("BAD_INPUT", () -> start(app))).contains(why));

    assertThat(kobiton.requests()).allMatch(request -> request.getTarget().equals("/v1/devices"));
  }

  @Test
  void aFileThatShrinksIsNamedAsTheCause() throws IOException {
    AppFile file = AppFile.at(apk());
    Files.writeString(folder.resolve("demo.apk"), "PK");

    assertThat(message("BAD_INPUT", () -> provider.uploads().send(file, null, Progress.NONE)))
        .contains("changed while");
  }

  @Test
  void aRefusalByTheStorageHostShowsNoSignedAddress() {
    kobiton.on(
        PUT,
        json(
            403,
            "<?xml version='1.0'?><Error><Code>AccessDenied</Code><Message>Expired</Message></Error>"));

    assertThat(message("UPSTREAM_ERROR", () -> start(apk().toString())))
        .contains("AccessDenied Expired")
        .doesNotContain("Signature");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'app_id':null,", "'app_id':'N/A',", ""})
  void resolvesAMissingAppIdOnceTheAppIsParsed(String appId) {
    kobiton
        .on(CONFIRM, "{" + appId + "'version_id':71}")
        .on(STATUS, PARSING, PARSING, "{'state':'OK'}");
    kobiton.on("GET /v1/app/versions/71", "{'id':71,'appId':70}");

    assertThat(provider.uploads().confirm("p", "demo.apk"))
        .isEqualTo(new ParsingStatus(71, null, "PARSING", false));
    assertThat(provider.uploads().await(71, Duration.ofMinutes(1), progress::add))
        .isEqualTo(new ParsingStatus(71, 70L, "OK", false));

    assertThat(kobiton.sent(CONFIRM))
        .containsExactly(tree("{'app_path':'p','file_name':'demo.apk'}"));
    assertThat(kobiton.requests(STATUS).get(0).getUrl().query()).isEqualTo("appVersionId=71");
    Upload upload = provider.history().uploadOf(71).orElseThrow();
    assertThat(upload.parsedAt()).isEqualTo(time.now()).isAfter(upload.confirmedAt());
  }

  @Test
  void confirmsAtMostOnce() {
    kobiton.on(CONFIRM, dropped(), json(200, "{'app_id':70,'version_id':71}"));

    assertThat(
            failure("OUTCOME_UNKNOWN", () -> provider.uploads().confirm("p", "a.apk")).toString())
        .contains("listApps");
    assertThat(kobiton.requests(CONFIRM)).hasSize(1);

    assertThat(provider.uploads().confirm("q", "a.apk"))
        .isEqualTo(provider.uploads().confirm("q", "a.apk"));
    assertThat(kobiton.requests(CONFIRM)).hasSize(2);
  }

  @Test
  void aStartUploadsAFileOnceAcrossRestartsAndAgainWhenItChanges() {
    apk();
    start("demo.apk");
    provider = restarted(Map.of());
    start("demo.apk");
    assertThat(kobiton.requests(PUT)).hasSize(1);
    assertThat(kobiton.sent(CREATE))
        .allMatch(
            body ->
                body.at("/capabilities/alwaysMatch/appium:app")
                    .asString()
                    .equals("kobiton-store:v71"));

    archive("demo.apk", "AndroidManifest.xml", "two");
    start("demo.apk");
    assertThat(kobiton.requests(PUT)).hasSize(2);
  }

  @Test
  void aVersionNumberThatNowHoldsOtherBytesIsNotReused() {
    provider
        .uploads()
        .confirm(
            provider.uploads().send(AppFile.at(apk()), null, Progress.NONE).appPath(), "demo.apk");
    provider.uploads().confirm("another/path.apk", "other.apk");

    start("demo.apk");

    assertThat(kobiton.requests(PUT)).hasSize(2);
  }

  @Test
  void startsSideBySideShareOneUpload() {
    apk();

    Stream.generate(
            () ->
                CompletableFuture.runAsync(
                    () -> start("demo.apk"), task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(kobiton.requests(PUT)).hasSize(1);
  }

  @Test
  void uploadsAgainWhatTheStoreNoLongerHas() {
    start(apk().toString());
    kobiton.on(STATUS, refusal(404, "Not found"), json(200, OK));

    start("demo.apk");

    assertThat(kobiton.requests(PUT)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kobiton-store:v71", "kobiton-store:70"})
  void aStartWaitsForParsing(String app) {
    kobiton.on(STATUS, PARSING, PARSING, OK);

    start(app);

    assertThat(kobiton.requests(STATUS)).hasSize(3);
    assertThat(progress.get(0)).contains("parse the app");
    assertThat(kobiton.sent(CREATE)).hasSize(1);
  }

  @Test
  void anAppThatCannotBeUsedNeverReachesTheHub() {
    kobiton.on(STATUS, "{'state':'FAILURE_SIGNING'}");
    assertThat(message("APP_PARSE_FAILED", () -> start("kobiton-store:v71")))
        .contains("FAILURE_SIGNING");

    kobiton.on(STATUS, refusal(404, "Not found"));
    failure("NOT_FOUND", () -> start("kobiton-store:v71"));

    kobiton.on(STATUS, PARSING);
    failure("APP_NOT_READY", () -> start("kobiton-store:v71"));
    assertThat(time.elapsed().toMinutes()).isEqualTo(10);

    assertThat(kobiton.requests(CREATE)).isEmpty();
  }

  @Test
  void aParsingStateThatCannotBeReadDoesNotStopAStart() {
    kobiton.on(STATUS, refusal(500, "Broken"));

    assertThat(start("kobiton-store:v71").handle().sessionId()).isEqualTo("wd-abc");
  }
}
