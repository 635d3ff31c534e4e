package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.insight.inspect.DeviceProbe;
import java.util.Base64;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Fetches files and folders through a driver, within the stated sizes. */
record FileTransfer(DeviceProbe probe) {
  static final int FILE_BYTES = 4 << 20;
  static final int ARCHIVE_BYTES = 16 << 20;

  byte[] file(String remotePath) {
    return decode(pull("pullFile", "pull_file", remotePath), FILE_BYTES, "file");
  }

  byte[] folder(String remotePath) {
    return decode(pull("pullFolder", "pull_folder", remotePath), ARCHIVE_BYTES, "folder's archive");
  }

  /** Decodes base64, which may be broken into lines. */
  static byte[] decode(String text, int most, String what) {
    if (text.length() > most * 3L / 2) {
      throw tooLarge(what, most);
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(text.replace("\r", "").replace("\n", ""));
      if (bytes.length > most) {
        throw tooLarge(what, most);
      }
      return bytes;
    } catch (IllegalArgumentException notBase64) {
      throw DeviceProbe.unreadable("the request for the " + what);
    }
  }

  static Failure tooLarge(String what, long most) {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The %s is larger than the limit of %d MiB.".formatted(what, most >> 20),
        "Read a smaller file by its path, or ask the user to fetch this from the device.");
  }

  private String pull(String command, String olderRoute, String remotePath) {
    JsonNode answer;
    try {
      answer = probe.mobile(command, Map.of("remotePath", remotePath));
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      answer =
          probe.wire().query("/appium/device/" + olderRoute, Json.object().put("path", remotePath));
    }
    if (!answer.isString()) {
      throw DeviceProbe.unreadable("mobile: " + command);
    }
    return answer.asString();
  }
}
