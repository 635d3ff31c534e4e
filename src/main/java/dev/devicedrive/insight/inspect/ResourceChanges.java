package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionListener;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.MeasureScrollStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.Trait;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Works out from a session's steps which resources have changed. */
public final class ResourceChanges implements SessionListener {
  private static final Pattern APP_COMMAND =
      Pattern.compile(
          "(?is).*(/((install|remove|activate|terminate)_app|start_activity|app/(launch|close|reset))\\b"
              + "|mobile:\\s*((install|remove|activate|terminate|launch|kill)App|installMultipleApks|startActivity)).*");
  private static final Pattern SHELL_COMMAND =
      Pattern.compile("\\b(pm|package)\\W+(un)?install|\\bam\\W+(start|force-stop)");

  private final Audience audience;
  private final Set<Session> announced =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Is notified of changes. Each predicate tests whether an id names the device concerned. */
  public interface Audience {
    void devicesChanged();

    void appsChanged(Predicate<String> isDevice);

    void measured(Predicate<String> isDevice);
  }

  public ResourceChanges(Audience audience) {
    this.audience = audience;
  }

  @Override
  public void saw(Session session, View view) {
    announceIfNew(session);
  }

  @Override
  public void stepped(Session session, StepResult result) {
    if (!announceIfNew(session) && changesApps(result)) {
      audience.appsChanged(deviceOf(session));
    }
    if (result.step() instanceof MeasureScrollStep && result.carriedOut()) {
      audience.measured(deviceOf(session));
    }
  }

  @Override
  public void concluded(SessionFolder folder) {
    audience.devicesChanged();
  }

  /**
   * Notifies listeners the first time a session is seen. The fleet's own notice comes before the
   * session exists, too early for a read to show it.
   */
  private boolean announceIfNew(Session session) {
    boolean isNew = announced.add(session);
    if (isNew) {
      audience.devicesChanged();
      audience.appsChanged(deviceOf(session));
    }
    return isNew;
  }

  private static Predicate<String> deviceOf(Session session) {
    return id -> OpenDevices.isCalled(session.handle(), id);
  }

  private static boolean changesApps(StepResult result) {
    if (result.actions().isEmpty() && result.hops().isEmpty()) {
      return false;
    }
    Screen before = result.before().screen();
    return result.step().has(Trait.STARTS_OR_STOPS_APP)
        || (result.step() instanceof RawStep raw && concernsApps(raw))
        || (before.platform() != Platform.WEB
            && result
                .after()
                .filter(after -> !after.screen().app().equals(before.app()))
                .isPresent());
  }

  private static boolean concernsApps(RawStep step) {
    JsonNode body = step.body();
    String script = body.path("script").asString("");
    return APP_COMMAND.matcher(step.path() + " " + Texts.shorten(script, 60)).matches()
        || (script.endsWith("shell") && SHELL_COMMAND.matcher(shellLine(body.path("args"))).find());
  }

  private static String shellLine(JsonNode args) {
    JsonNode call = args.isArray() ? args.path(0) : args;
    return call.path("command") + " " + call.path("args");
  }
}
