package dev.devicedrive.step;

import dev.devicedrive.screen.Target;
import java.util.Optional;

/**
 * One step, checked in full. The executor, the report and the exports each take it through a {@link
 * StepVisitor}; everything else asks for its {@link Traits}.
 */
public sealed interface Step {
  Action action();

  Traits traits();

  void accept(StepVisitor visitor);

  Optional<Target> targetIfAny();

  default boolean has(Trait trait) {
    return traits().flags().contains(trait);
  }

  /** The secret that it enters, by name. */
  default Optional<TypeStep.Secret> secret() {
    return Optional.empty();
  }

  /** Its target, where that is named by label, role or row. */
  default Optional<Target.Query> query() {
    return targetIfAny().filter(Target.Query.class::isInstance).map(Target.Query.class::cast);
  }

  /** Whether it names a point, which means something only on a screen of the same size. */
  default boolean usesPoints() {
    return has(Trait.USES_POINTS) || targetIfAny().filter(Target.At.class::isInstance).isPresent();
  }

  /** A step that must name an element or a point. */
  sealed interface WithTarget extends Step
      permits TapStep, DoubleTapStep, LongPressStep, ClearStep, SelectStep, ScrollToStep, DragStep {
    Target target();

    @Override
    default Optional<Target> targetIfAny() {
      return Optional.of(target());
    }
  }

  /** A step that may name an element or a point. */
  sealed interface WithOptionalTarget extends Step
      permits TypeStep,
          ScrollStep,
          SwipeStep,
          PinchStep,
          UploadStep,
          ExpectStep,
          MeasureScrollStep,
          ReadStep {
    Optional<Target> target();

    @Override
    default Optional<Target> targetIfAny() {
      return target();
    }
  }

  /** A step that takes no target. */
  sealed interface WithoutTarget extends Step
      permits GestureStep,
          KeyStep,
          BackStep,
          HideKeyboardStep,
          OpenUrlStep,
          LaunchAppStep,
          TerminateAppStep,
          RotateStep,
          ContextStep,
          AlertStep,
          SetLocationStep,
          SetPermissionStep,
          SetClipboardStep,
          GetClipboardStep,
          SetAppearanceStep,
          SetNetworkStep,
          BiometricStep,
          InstallAppStep,
          ClearAppStep,
          BackgroundAppStep,
          WaitStep,
          GoToStep,
          UseStep,
          RawStep {
    @Override
    default Optional<Target> targetIfAny() {
      return Optional.empty();
    }
  }
}
