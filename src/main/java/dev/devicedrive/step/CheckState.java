package dev.devicedrive.step;

/** The {@code state} that a {@code tap} or a {@code select} is to leave its control in. */
public enum CheckState {
  CHECKED,
  UNCHECKED
}
