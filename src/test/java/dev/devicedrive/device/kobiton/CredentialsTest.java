package dev.devicedrive.device.kobiton;

import static dev.devicedrive.device.kobiton.KobitonFixture.message;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.account.Credentials;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final Account DEMO =
      new Account("demo", "s3cret/k=y#1", HttpUrl.get("http://localhost:3000"));
  private static final String CLEAN =
      "[default]\nKOBITON_USER=demo\nKOBITON_API_KEY=s3cret/k=y#1\nKOBITON_PORTAL=http://localhost:3000\n";

  private final Redactor redactor = new Redactor();
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF[default]\r\nKOBITON_USER=demo\r\nKOBITON_API_KEY=s3cret/k=y#1\r\nKOBITON_PORTAL=http://localhost:3000/\r\n",
        "# mine\n; old\n [ default ] # main\n\tKOBITON_USER = demo  # me\nKOBITON_API_KEY =\u00a0s3cret/k=y#1\u200b \nKOBITON_PORTAL= http://localhost:3000/wd/hub",
        "export KOBITON_USER=\"demo\"\nexport KOBITON_API_KEY='s3cret/k=y#1' # key\nexport KOBITON_PORTAL=“http://localhost:3000”\n",
        "kobiton_username: demo\rKOBITON_APIKEY=s3cret/k=y#1\rKOBITON_PORTAL=http://localhost:3000/v1\rEDITOR=vi",
        "$env:KOBITON_USER = \"demo\"\nset KOBITON_API_KEY=s3cret/k=y#1\nKOBITON_PORTAL=http://localhost:3000;",
        "KOBITON_USER=old\n" + CLEAN + "[work]\nKOBITON_USER=other\nwhatever\n"
      })
  void readsTheFileAsPeopleSaveIt(String text) throws IOException {
    write(text);

    assertThat(credentials().account()).isEqualTo(DEMO);
  }

  @Test
  void readsUtf16AsPowerShellWritesIt() throws IOException {
    Files.writeString(write(""), "\uFEFF" + CLEAN, UTF_16LE);

    assertThat(credentials().account()).isEqualTo(DEMO);
  }

  @Test
  void aWindows1252FileIsRefusedByNameAndNeverOverwritten() throws IOException {
    byte[] bytes = ("# René\n" + CLEAN).getBytes(Charset.forName("windows-1252"));
    Path file = Files.write(write(""), bytes);

    assertThat(message("NO_CREDENTIALS", credentials()::account)).contains(file + " is not UTF-8");
    assertThatThrownBy(() -> credentials().save(DEMO)).hasMessageContaining("is not UTF-8");
    assertThat(file).hasBinaryContent(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "https://portal.kobiton.com/devices, https://api.kobiton.com, https://portal.kobiton.com",
    "portal-test.kobiton.com, https://api-test.kobiton.com, https://portal-test.kobiton.com",
    "https://me:key@api.kobiton.com/wd/hub, https://api.kobiton.com, https://portal.kobiton.com",
    "http://me:key@lab.test:3000/kobiton/mcp/, http://lab.test:3000/kobiton, http://lab.test:3000/kobiton"
  })
  void findsTheApiAndThePortalFromAnyAddress(String written, String api, String portal) {
    Account account = new Account("demo", "key", Account.apiBase(written).orElseThrow());

    assertThat(account.address()).isEqualTo(api);
    assertThat(account.liveViewUrl(Optional.of(501L)))
        .isEqualTo(portal + "/devices/launch?id=501&view=device-only");
    assertThat(account.explorerUrl(9001)).isEqualTo(portal + "/sessions/9001/explorer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "KOBITON_USER=demo~s3cret-key|line 2: it is not NAME=value",
        "KOBITON_USER=demo~~KOBITON_API_KEY=\"s3cret-key|line 3: a quote is not closed",
        "KOBITON_USER=demo~KOBITON_API_KEY=|line 2: KOBITON_API_KEY is empty",
        "KOBITON_USER=demo~KOBITON_API_KEY=s3cret key|line 2: KOBITON_API_KEY has a space",
        "[default]~KOBITON_API_KEY=s3cret-key|line 1: the profile that starts here has no KOBITON_USER",
        "KOBITON_USER=demo~KOBITON_API_KEY=k~KOBITON_PORTL=s3cret|line 3: the name should be KOBITON_PORTAL",
        "KOBITON_USER=demo~KOBITON_API_KEY=k~KOBITON_PORTAL=ftp://s3cret|line 3: KOBITON_PORTAL is not an http",
        "[work]~KOBITON_API_KEY=s3cret-key|has no profile \"default\"; it has work",
        "~|holds no settings"
      })
  void aBrokenFileIsAnErrorThatNamesFileAndLineAndNoKey(String text, String said)
      throws IOException {
    Path file = write(text.replace('~', '\n'));

    assertThat(credentials().configured()).isTrue();
    assertThat(message("NO_CREDENTIALS", credentials()::account))
        .contains(file.toString(), said)
        .doesNotContain("s3cret");
  }

  @Test
  void anAbsentFileIsNotConfiguredUntilItAppears() throws IOException {
    Credentials credentials = credentials();
    assertThat(credentials.configured()).isFalse();
    assertThat(message("NO_CREDENTIALS", credentials::account)).contains("not configured");

    write(CLEAN);

    assertThat(credentials.account()).isEqualTo(DEMO);
  }

  @Test
  void theEnvironmentComesFirstAndMustBeWhole() throws IOException {
    write("broken");

    assertThat(credentials("KOBITON_USERNAME", "ann", "KOBITON_APIKEY", "k").account())
        .isEqualTo(new Account("ann", "k", HttpUrl.get(Account.PUBLIC_API)));
    assertThat(message("NO_CREDENTIALS", credentials("KOBITON_USER", "ann")::account))
        .contains("KOBITON_API_KEY is not");
  }

  @Test
  void variablesChooseTheFileTheProfileAndTheAddress() throws IOException {
    Files.writeString(
        home.resolve("keys"), CLEAN + "[work]\nKOBITON_USER=ann\nKOBITON_API_KEY=k2\n");

    Credentials credentials =
        credentials(
            "KOBITON_CREDENTIALS_FILE",
            "~/keys",
            "KOBITON_PROFILE",
            "work",
            "KOBITON_PORTAL",
            "http://localhost:9");

    assertThat(credentials.account())
        .isEqualTo(new Account("ann", "k2", HttpUrl.get("http://localhost:9")));
  }

  @Test
  void everyFormOfTheKeyIsHiddenOnceItIsRead() throws IOException {
    write(CLEAN + "[work]\nKOBITON_API_KEY=another-key\n");

    Account account = credentials().account();

    assertThat(
            redactor.apply(
                "s3cret/k=y#1 s3cret%2Fk%3Dy%231 another-key " + account.authorization()))
        .isEqualTo("••• ••• ••• Basic •••");
    assertThat(account.toString()).doesNotContain("s3cret");
  }

  @Test
  void savingReplacesOneProfileAndKeepsTheRestPrivate() throws IOException {
    String work = "[work]\nKOBITON_USER=ann\nKOBITON_API_KEY=k2\n";
    Path file =
        write("# mine\nexport KOBITON_USER=old\nKOBITON_APIKEY=old\nEDITOR=vi\nnonsense\n" + work);

    credentials().save(DEMO);

    assertThat(file).hasContent("# mine\n" + CLEAN + "EDITOR=vi\n# nonsense\n" + work);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void savingANewProfileLeavesAFileWithNoHeaderAsTheDefault() throws IOException {
    write(CLEAN.replace("[default]\n", ""));
    Account other = new Account("ann", "k2", DEMO.base());

    credentials("KOBITON_PROFILE", "work").save(other);

    assertThat(credentials().account()).isEqualTo(DEMO);
    assertThat(credentials("KOBITON_PROFILE", "work").account()).isEqualTo(other);
  }

  private Credentials credentials(String... variables) {
    Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
    for (int i = 0; i < variables.length; i += 2) {
      environment.put(variables[i], variables[i + 1]);
    }
    return new Credentials(new Settings(environment, home), redactor);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(home.resolve(".kobiton")).resolve(".credentials"), text);
  }
}
