package dev.devicedrive.core;

import tools.jackson.databind.node.ObjectNode;

/**
 * Adds {@code "simulated":true} to what is said about a simulated device. Others get no such field.
 */
public final class Simulated {
  private static final String FIELD = "simulated";

  private Simulated() {}

  public static ObjectNode mark(ObjectNode json, boolean simulated) {
    return simulated ? json.put(FIELD, true) : json;
  }

  public static Failure mark(Failure failure, boolean simulated) {
    return simulated ? failure.with(FIELD, true) : failure;
  }
}
