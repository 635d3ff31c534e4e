package dev.devicedrive.session;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.session.execute.ExternalHandlers;
import java.util.List;

/** What every session of a process shares. */
public record SessionDependencies(
    Settings settings,
    Time time,
    Redactor redactor,
    ExternalHandlers handlers,
    List<SessionListener> listeners) {}
