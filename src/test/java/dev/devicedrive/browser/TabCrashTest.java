package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("backends")
class TabCrashTest {
  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone CHROME = new ChromePhone(() -> scratch);

  @Test
  void aCrashedTabFailsItsStepAndEveryExpectation() {
    CHROME.show("<p>Milk");

    CHROME.killRenderers();
    ToolResult crashed = CHROME.tap("Milk");

    assertThat(crashed.error()).isEqualTo("APP_CRASHED");
    assertThat(crashed.field("message")).contains("tab crashed");
    assertThat(CHROME.act("{'action':'expect','text':'Milk','state':'gone'}").error())
        .isEqualTo("APP_CRASHED");
  }
}
