package dev.devicedrive.session.execute;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.BackgroundAppStep;
import dev.devicedrive.step.BiometricStep;
import dev.devicedrive.step.CheckState;
import dev.devicedrive.step.Chord;
import dev.devicedrive.step.ClearAppStep;
import dev.devicedrive.step.ClearStep;
import dev.devicedrive.step.ContextStep;
import dev.devicedrive.step.DoubleTapStep;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.step.GetClipboardStep;
import dev.devicedrive.step.GoToStep;
import dev.devicedrive.step.HideKeyboardStep;
import dev.devicedrive.step.InstallAppStep;
import dev.devicedrive.step.Key;
import dev.devicedrive.step.KeyStep;
import dev.devicedrive.step.LaunchAppStep;
import dev.devicedrive.step.LongPressStep;
import dev.devicedrive.step.MeasureScrollStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.PinchStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.RotateStep;
import dev.devicedrive.step.ScrollStep;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.SelectStep;
import dev.devicedrive.step.SetAppearanceStep;
import dev.devicedrive.step.SetClipboardStep;
import dev.devicedrive.step.SetLocationStep;
import dev.devicedrive.step.SetNetworkStep;
import dev.devicedrive.step.SetPermissionStep;
import dev.devicedrive.step.StepVisitor;
import dev.devicedrive.step.SwipeStep;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.TerminateAppStep;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.UploadStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.WaitStep;
import java.time.Duration;

/** Hands each step to the class that carries it out. Those that are one command are done here. */
final class StepDispatcher implements StepVisitor {
  private final StepExecution execution;
  private final Driver driver;

  StepDispatcher(StepExecution execution) {
    this.execution = execution;
    this.driver = execution.driver();
  }

  @Override
  public void visit(TapStep step) {
    step.state()
        .ifPresentOrElse(
            state -> new Toggle(execution).set(step.target(), state == CheckState.CHECKED),
            () -> thenSettle(() -> touches().tap(step.target())));
  }

  @Override
  public void visit(DoubleTapStep step) {
    thenSettle(() -> touches().doubleTap(step.target()));
  }

  @Override
  public void visit(LongPressStep step) {
    thenSettle(() -> touches().longPress(step));
  }

  @Override
  public void visit(SwipeStep step) {
    thenSettle(() -> touches().swipe(step));
  }

  @Override
  public void visit(DragStep step) {
    thenSettle(() -> touches().drag(step));
  }

  @Override
  public void visit(PinchStep step) {
    thenSettle(() -> touches().pinch(step));
  }

  @Override
  public void visit(GestureStep step) {
    thenSettle(() -> touches().gesture(step));
  }

  @Override
  public void visit(ClearStep step) {
    visit(new TypeStep(step.targetIfAny(), new TypeStep.Text(""), false));
  }

  @Override
  public void visit(TypeStep step) {
    new Typing(step, execution).perform();
  }

  @Override
  public void visit(SelectStep step) {
    new OptionChooser(step, execution).perform();
  }

  @Override
  public void visit(ScrollStep step) {
    new Scrolling(execution).perform(step);
  }

  @Override
  public void visit(ScrollToStep step) {
    new Scrolling(execution).perform(step);
  }

  @Override
  public void visit(KeyStep step) { // Only Android has a Back key.
    if (step.key() == Key.BACK && driver.kind().device() != Platform.ANDROID) {
      visit(new BackStep());
    } else if (step.key() instanceof Chord chord) {
      thenSettle(() -> driver.controls().press(chord));
    } else {
      thenSettle(() -> driver.controls().press((Key) step.key()));
    }
  }

  @Override
  public void visit(BackStep step) {
    BackNavigation.perform(execution);
  }

  @Override
  public void visit(HideKeyboardStep step) {
    new KeyboardAvoidance(execution).hide();
  }

  @Override
  public void visit(OpenUrlStep step) {
    thenSettle(() -> driver.openUrl(execution.screen(), step.url()));
  }

  @Override
  public void visit(LaunchAppStep step) {
    thenSettle(() -> driver.controls().launchApp(step.appId()));
  }

  @Override
  public void visit(TerminateAppStep step) {
    thenSettle(() -> driver.controls().terminateApp(step.appId()));
  }

  @Override
  public void visit(RotateStep step) {
    thenSettle(
        () -> driver.controls().rotate(step.orientation() == RotateStep.Orientation.LANDSCAPE));
  }

  @Override
  public void visit(ContextStep step) {
    step.name()
        .ifPresentOrElse(
            name -> thenSettle(() -> driver.switchTo(name)),
            () -> execution.answer(Json.tree(driver.contexts())));
  }

  @Override
  public void visit(AlertStep step) {
    new AlertAnswer(step.answer()).perform(execution);
  }

  @Override
  public void visit(SetLocationStep step) {
    Runnable command = () -> driver.controls().setLocation(step.latitude(), step.longitude());
    thenSettle(
        () -> execution.context().setup().change(driver, state -> state.simulateLocation(command)));
  }

  @Override
  public void visit(ExpectStep step) {
    if (ExpectStep.isNoProblems(step)) {
      execution.context().logs().requireNoProblems();
      // A hub may log nothing of a crash that the screen shows.
      execution.look();
    } else {
      new Expectation(step, execution).perform();
    }
  }

  @Override
  public void visit(UploadStep step) {
    new FileUpload(execution).perform(step);
  }

  @Override
  public void visit(SetPermissionStep step) {
    state().setPermission(step);
  }

  @Override
  public void visit(SetClipboardStep step) {
    state().setClipboard(step);
  }

  @Override
  public void visit(GetClipboardStep step) {
    state().getClipboard();
  }

  @Override
  public void visit(SetAppearanceStep step) {
    state()
        .change(
            device -> device.setAppearance(step.appearance() == SetAppearanceStep.Appearance.DARK));
  }

  @Override
  public void visit(SetNetworkStep step) {
    state().change(device -> device.setNetwork(step.network()));
  }

  @Override
  public void visit(BiometricStep step) {
    state()
        .change(
            device ->
                device
                    .presentBiometric(step.result() == BiometricStep.Result.MATCH)
                    .ifPresent(execution::hint));
  }

  @Override
  public void visit(InstallAppStep step) {
    state().installApp(step);
  }

  @Override
  public void visit(ClearAppStep step) {
    state().clearApp(step);
  }

  @Override
  public void visit(BackgroundAppStep step) {
    state().backgroundApp(step);
  }

  @Override
  public void visit(WaitStep step) {
    execution.context().pause(Duration.ofMillis(step.millis()));
    execution.look();
  }

  @Override
  public void visit(ReadStep step) {
    new TextReading(step, execution).perform();
  }

  /**
   * Its steps have just been played, each as an iteration. This one records that they all passed.
   */
  @Override
  public void visit(UseStep step) {}

  @Override
  public void visit(GoToStep step) {
    execution.context().handlers().goTo().perform(step, execution);
  }

  @Override
  public void visit(MeasureScrollStep step) {
    execution.context().handlers().measureScroll().perform(step, execution);
  }

  @Override
  public void visit(RawStep step) {
    RawSender.perform(step, execution);
  }

  private StateSteps state() {
    return new StateSteps(execution);
  }

  private Touches touches() {
    return new Touches(execution);
  }

  private void thenSettle(Runnable command) {
    command.run();
    execution.finish(SettleWait.FULL);
  }
}
