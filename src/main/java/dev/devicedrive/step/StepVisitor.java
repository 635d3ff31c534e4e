package dev.devicedrive.step;

/** Code that must know every kind of step. It stops compiling when one is added. */
public interface StepVisitor {
  void visit(TapStep step);

  void visit(DoubleTapStep step);

  void visit(LongPressStep step);

  void visit(ClearStep step);

  void visit(TypeStep step);

  void visit(SelectStep step);

  void visit(ScrollStep step);

  void visit(ScrollToStep step);

  void visit(SwipeStep step);

  void visit(DragStep step);

  void visit(PinchStep step);

  void visit(GestureStep step);

  void visit(KeyStep step);

  void visit(BackStep step);

  void visit(HideKeyboardStep step);

  void visit(OpenUrlStep step);

  void visit(LaunchAppStep step);

  void visit(TerminateAppStep step);

  void visit(RotateStep step);

  void visit(ContextStep step);

  void visit(AlertStep step);

  void visit(SetLocationStep step);

  void visit(UploadStep step);

  void visit(SetPermissionStep step);

  void visit(SetClipboardStep step);

  void visit(GetClipboardStep step);

  void visit(SetAppearanceStep step);

  void visit(SetNetworkStep step);

  void visit(BiometricStep step);

  void visit(InstallAppStep step);

  void visit(ClearAppStep step);

  void visit(BackgroundAppStep step);

  void visit(ExpectStep step);

  void visit(WaitStep step);

  void visit(ReadStep step);

  void visit(UseStep step);

  void visit(GoToStep step);

  void visit(MeasureScrollStep step);

  void visit(RawStep step);
}
