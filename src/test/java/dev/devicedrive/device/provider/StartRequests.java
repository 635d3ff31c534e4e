package dev.devicedrive.device.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.testing.MockKobiton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.function.Executable;
import tools.jackson.databind.node.ObjectNode;

/** Short ways to write devices and requests. In JSON, single quotes stand for double ones. */
public final class StartRequests {
  private StartRequests() {}

  public static ObjectNode json(String text) {
    return (ObjectNode) MockKobiton.tree(text);
  }

  /** A start from the arguments of {@code startSession}. */
  public static StartRequest request(String arguments) {
    ObjectNode args = json(arguments);
    return new StartRequest(
        args.path("udid").stringValue(null),
        args.path("platformName").stringValue(null),
        args.path("app").stringValue(null),
        args.path("reset").asBoolean(false),
        args.path("browserName").stringValue(null),
        null,
        args.withObjectProperty("capabilities"),
        "",
        args.has("liveView"),
        args.has("keepAlive"),
        "");
  }

  public static Device phone(String udid, String name, String version, Device.State state) {
    String platform = name.startsWith("iP") ? "iOS" : "Android";
    return new Device(udid, null, name, platform, version, "kobiton", state, false, false, null);
  }

  public static Device phone(String udid, String name, String version) {
    return phone(udid, name, version, Device.State.AVAILABLE);
  }

  public static Failure fails(ErrorCode code, Executable call) {
    Failure failure = assertThrows(Failure.class, call);
    assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
    return failure;
  }

  /** Writes a shell script that can be run. */
  public static void script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }
}
