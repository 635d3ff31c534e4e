package dev.devicedrive.session.execute;

import dev.devicedrive.step.GoToStep;
import dev.devicedrive.step.MeasureScrollStep;

/** The handlers that live outside this package, because they need more than one session knows. */
public record ExternalHandlers(
    StepHandler<GoToStep> goTo, StepHandler<MeasureScrollStep> measureScroll) {}
