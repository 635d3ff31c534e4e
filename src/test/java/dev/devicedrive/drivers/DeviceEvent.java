package dev.devicedrive.drivers;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Something that reached a {@link DriverBed}'s device. */
sealed interface DeviceEvent {
  /** {@code pm clear}, of the shop or of Chrome. An iPhone loses data only by an uninstall. */
  record Erased(String appId) implements DeviceEvent {}

  /** The app went, and its data with it. */
  record Uninstalled(String appId) implements DeviceEvent {}

  /** The build is 1, 2 or 3. Data that was there stays. */
  record Installed(String appId, int build) implements DeviceEvent {}

  record InstallRefused(String appId, String reason) implements DeviceEvent {}

  /** The app was started, or brought to the front. */
  record Launched(String appId) implements DeviceEvent {}

  /** The app was told to stop, whether or not it was running. */
  record Stopped(String appId) implements DeviceEvent {}

  /** A link as it arrived, whether or not it opened. The app is empty where any may take it. */
  record LinkOpened(String url, String appId) implements DeviceEvent {}

  /**
   * A line for Android's shell.
   *
   * @param commands the words of each command that sh made of it; none after a syntax error
   */
  record ShellLine(String line, List<List<String>> commands) implements DeviceEvent {}

  record SettingsReceived(JsonNode settings) implements DeviceEvent {}

  /**
   * A request to the UiAutomator2 server or WebDriverAgent.
   *
   * @param route such as {@code POST /actions}, without the session
   */
  record Request(String route, JsonNode body) implements DeviceEvent {}

  /** A finger came down over a web view, in points from its corner: y is negative on the bars. */
  record WebTouch(int x, int y) implements DeviceEvent {}

  /** The fake does not know this request or shell command, and answered with an error. */
  record Unanswered(String request) implements DeviceEvent {}
}
