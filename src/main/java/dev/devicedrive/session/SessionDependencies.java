package dev.devicedrive.session;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.session.execute.ExternalHandlers;
import dev.devicedrive.session.setup.DeviceSetup;
import java.util.List;

/** What every session of a process shares. */
public record SessionDependencies(
    Settings settings,
    Workspace workspace,
    Time time,
    Redactor redactor,
    ExternalHandlers handlers,
    List<SessionListener> listeners) {
  DeviceSetup setupOf(Lease lease, SessionFolder folder, SessionRecord record) {
    return new DeviceSetup(
        lease, SessionHandles.kind(lease).device(), record.start(), folder, workspace, time);
  }
}
