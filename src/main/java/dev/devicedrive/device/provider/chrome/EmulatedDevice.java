package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.Device;
import tools.jackson.databind.node.ObjectNode;

/** The devices that Chrome emulates. Sizes are in CSS pixels. */
enum EmulatedDevice {
  PHONE("chrome-phone", "Chrome phone", 412, 915, 2.625),
  TABLET("chrome-tablet", "Chrome tablet", 800, 1280, 2);

  private final String udid;
  private final String deviceName;
  private final int width;
  private final int height;
  private final double pixelRatio;

  EmulatedDevice(String udid, String deviceName, int width, int height, double pixelRatio) {
    this.udid = udid;
    this.deviceName = deviceName;
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
  }

  /** Always free, since each session has a browser of its own. */
  Device device() {
    return new Device(
        udid,
        null,
        deviceName,
        "Web",
        "",
        ChromeProvider.NAME,
        Device.State.AVAILABLE,
        true,
        false,
        null);
  }

  /** From the client hints, chromedriver derives Android's user agent for its own version. */
  ObjectNode toJson() {
    ObjectNode json = Json.object();
    ObjectNode metrics = json.putObject("deviceMetrics");
    metrics.put("width", width).put("height", height).put("pixelRatio", pixelRatio);
    metrics.put("touch", true).put("mobile", true);
    json.putObject("clientHints").put("platform", "Android").put("mobile", this == PHONE);
    return json;
  }

  /** A visible window with room for the page and the toolbar. */
  String windowFlag() {
    return "--window-size=%s,%s".formatted(width, height + 140);
  }
}
