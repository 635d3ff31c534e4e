package dev.devicedrive.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.sandbox.SandboxFixture.Answer;
import dev.devicedrive.sandbox.http.Zip;
import dev.devicedrive.sandbox.log.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import okhttp3.RequestBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class UploadTest {
  @RegisterExtension final SandboxFixture bench = new SandboxFixture();
  @TempDir Path folder;

  @Test
  void anUploadIsParsedAndThenRunsItsBuild() throws IOException {
    Answer confirmed = upload("shop.ipa", sample("shop.ipa", Build.TWO), "");
    String app = "'appium:app':'kobiton-store:v" + confirmed.at("/version_id") + "'";

    assertThat(confirmed.json().path("app_id").isNull()).isTrue();
    assertThat(status(confirmed).at("/state")).isEqualTo("PARSING");
    assertThat(bench.newSession("sandbox-ios", app).text()).contains("still being parsed");
    bench.pass(300);
    assertThat(status(confirmed).at("/state")).isEqualTo("OK");
    assertThat(bench.newSession("sandbox-android", app).text()).contains("platform");
    assertThat(bench.open("sandbox-ios", app).text("sign_in")).isEqualTo("Sign in now");
  }

  @Test
  void anAppsReferenceMeansItsNewestVersion() throws IOException {
    String appId = status(upload("a.apk", sample("a.apk", Build.ONE), "")).at("/app_id");
    Answer second = upload("b.apk", sample("b.apk", Build.THREE), ",'app_id':" + appId);
    bench.pass(300);

    bench.open("sandbox-android", "'appium:app':'kobiton-store:" + appId + "'");

    assertThat(second.at("/app_id")).isEqualTo(appId);
    assertThat(bench.get("/v1/apps/" + appId).json().path("versions")).hasSize(2);
    assertThat(bench.get("/v1/app/versions/" + second.at("/version_id")).at("/appId"))
        .isEqualTo(appId);
    assertThat(bench.sandbox().log().of(Event.SessionCreated.class).get(0).build()).isEqualTo(3);
  }

  @Test
  void filesThatAreNoAppFailParsing() throws IOException {
    Answer marked = upload("bad.apk", sample("bad.apk", Build.UNPARSABLE), "");
    Answer empty = upload("empty.apk", new byte[0], "");
    Answer misnamed = upload("shop.ipa", sample("shop.apk", Build.ONE), "");
    bench.pass(300);

    for (Answer confirmed : new Answer[] {marked, empty, misnamed}) {
      assertThat(status(confirmed).at("/state")).isEqualTo("FAILURE_PARSING");
    }
  }

  @Test
  void anyOtherAppRunsBuildOneWhereverItsManifestIs() {
    byte[] noise = new byte[500_000];
    new Random(1).nextBytes(noise);
    Map<String, byte[]> entries = new LinkedHashMap<>();
    entries.put("classes.dex", noise);
    entries.put("AndroidManifest.xml", new byte[1]);
    byte[] apk = Zip.of(entries);

    Answer confirmed = upload("my app.apk", apk, "");
    bench.pass(300);

    assertThat(bench.get("/v1/app/versions/" + confirmed.at("/version_id")).at("/version"))
        .isEqualTo("1.0");
    assertThat(bench.sandbox().log().events())
        .contains(new Event.Uploaded("my app.apk", apk.length));
  }

  @Test
  void storageRefusesAChangedLinkAndAnAuthorizationHeader() {
    Answer slot = bench.post("/v2/apps/upload-url", "{'file_name':'a.apk'}");

    assertThat(
            bench
                .send("PUT", slot.at("/url").replace("%2B", "+"), SandboxFixture.body("x"))
                .status())
        .isEqualTo(403);
    bench.signIn("ada", "key");
    assertThat(bench.send("PUT", slot.at("/url"), SandboxFixture.body("x")).status())
        .isEqualTo(400);
    assertThat(bench.post("/v2/apps", "{'app_path':'" + slot.at("/app_path") + "'}").status())
        .isEqualTo(400);
    assertThat(bench.get("/v2/apps/parsing-status?appVersionId=77").status()).isEqualTo(404);
  }

  private byte[] sample(String name, Build build) throws IOException {
    return Files.readAllBytes(SampleApps.write(folder.resolve("new").resolve(name), build));
  }

  private Answer upload(String name, byte[] bytes, String more) {
    Answer slot = bench.post("/v2/apps/upload-url", "{'file_name':'" + name + "'" + more + "}");
    assertThat(bench.send("PUT", slot.at("/url"), RequestBody.create(bytes)).status())
        .isEqualTo(200);
    return bench.post("/v2/apps", "{'app_path':'" + slot.at("/app_path") + "'}");
  }

  private Answer status(Answer confirmed) {
    return bench.get("/v2/apps/parsing-status?appVersionId=" + confirmed.at("/version_id"));
  }
}
