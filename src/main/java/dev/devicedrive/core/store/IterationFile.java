package dev.devicedrive.core.store;

/** The files that one iteration can leave. */
public enum IterationFile {
  REQUEST("request.json"),
  RESPONSE("response.json"),
  ERROR("error.json"),
  CONTROL("control.json"),
  /** A file of their own, since a log may show a problem long after its step. */
  PROBLEMS("problems.json"),
  SOURCE("xml"),
  FULL_SOURCE("full.xml"),
  SCREENSHOT("png");

  private final String ending;

  IterationFile(String ending) {
    this.ending = ending;
  }

  String fileName(int iteration) {
    String number = Integer.toString(iteration);
    return "iter-" + "0".repeat(Math.max(0, 3 - number.length())) + number + "." + ending;
  }
}
