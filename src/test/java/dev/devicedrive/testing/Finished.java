package dev.devicedrive.testing;

/** What a command left when it ended. */
public record Finished(int exitCode, String stdout, String stderr) {
  /** Runs any command to its end on this input. */
  public static Finished run(ProcessBuilder command, byte[] input) {
    try (Child child = Child.start(command)) {
      child.offer(input);
      child.closeStdin();
      return new Finished(child.awaitExit(), child.stdout(), child.stderr());
    }
  }
}
