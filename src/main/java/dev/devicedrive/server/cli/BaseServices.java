package dev.devicedrive.server.cli;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.store.Workspace;
import java.nio.file.Path;

/** The collaborators that all wiring starts from. Making them touches no file and no network. */
record BaseServices(
    Settings settings, Time time, Redactor redactor, Workspace workspace, Lazy<Http> http) {
  static BaseServices of(Settings settings, Time time) {
    Redactor redactor = new Redactor();
    settings.secrets().forEach(redactor::addVariable);
    String installation = System.getProperty("devicedrive.home");
    return new BaseServices(
        settings,
        time,
        redactor,
        new Workspace(settings, installation == null ? null : Path.of(installation)),
        new Lazy<>(() -> new Http(settings, time)));
  }
}
