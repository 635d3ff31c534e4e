package dev.devicedrive.session;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Time;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.StepExtension;
import java.util.List;
import java.util.Map;

/** What every session of a process shares. */
public record SessionDependencies(
    Settings settings,
    Time time,
    Redactor redactor,
    Map<Action, StepExtension> extensions,
    List<SessionListener> listeners) {}
