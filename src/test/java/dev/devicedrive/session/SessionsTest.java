package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.remote.WebDriverProvider;
import dev.devicedrive.session.execute.ExternalHandlers;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockHub;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
  @Test
  void anAgentIsNeverGivenTheSessionOfARunningTest(@TempDir Path folder) {
    try (MockHub hub = new MockHub()) {
      Sessions sessions = sessions(new Settings(hub.environment(), folder));
      Fields android = new Fields(Json.object().put("platformName", "Android"));
      Session test =
          sessions.start(SessionPlan.forReplay(android, "", ""), Progress.NONE).session();
      Optional<String> replay = Optional.of(test.record().sessionId());

      assertThatThrownBy(() -> sessions.get(replay)).hasMessageContaining("running a saved test");
      assertThatThrownBy(() -> sessions.get(Optional.empty())).hasMessageContaining("no open");
      Session own =
          sessions.start(SessionPlan.forAgent(android, "", "", 100), Progress.NONE).session();
      assertThat(sessions.get(Optional.empty())).isSameAs(own);
      sessions.stop().join();
    }
  }

  private static Sessions sessions(Settings settings) {
    FakeTime time = new FakeTime();
    Redactor redactor = new Redactor();
    Workspace workspace = new Workspace(settings, null);
    Http http = new Http(settings, time);
    WebDriverProvider provider =
        new WebDriverProvider(settings, () -> http, redactor, Time.SYSTEM, workspace::resolve);
    Fleet fleet = new Fleet(List.of(provider), settings, redactor, handle -> {});
    SessionDependencies dependencies =
        new SessionDependencies(
            settings, workspace, time, redactor, new ExternalHandlers(null, null), List.of());
    return new Sessions(dependencies, () -> fleet, new SessionStore(workspace, redactor));
  }
}
