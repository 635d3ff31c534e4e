package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Refuses to send the path of a file on this machine to a hub that cannot read it. */
final class RemoteApp {
  /** This machine, a container or a host of the local network, any of which may mount our disk. */
  private static final Pattern NEARBY =
      Pattern.compile(
          "[^.:]+|.*\\.(localhost|local|localdomain|internal|lan|home|home\\.arpa|corp|test)"
              + "|(0|10|127|192\\.168|169\\.254|172\\.(1[6-9]|2\\d|3[01]))(\\.\\d+)+|::1|f[cde]\\p{XDigit}{2}:.*");

  /**
   * A cloud is known by its domain, or behind a tunnel by the capability that holds its options.
   */
  private record Vendor(String domain, String options, String upload) {}

  private static final List<Vendor> VENDORS =
      List.of(
          new Vendor(
              "browserstack.com",
              "bstack:options",
              "Upload it with curl -u USER:KEY -F file=@FILE https://api-cloud.browserstack.com/app-automate/upload, and pass the reply's app_url (bs://…) in its place."),
          new Vendor(
              "saucelabs.com",
              "sauce:options",
              "Upload it with curl -u USER:KEY -F payload=@FILE -F name=NAME https://api.REGION.saucelabs.com/v1/storage/upload, and pass storage:filename=NAME in its place."),
          new Vendor(
              "lambdatest.com",
              "LT:Options",
              "Upload it with curl -u USER:KEY -F appFile=@FILE -F name=NAME https://manual-api.lambdatest.com/app/upload/realDevice, and pass the reply's app_url (lt://…) in its place."));

  private RemoteApp() {}

  /**
   * Throws, with the way to upload the file, unless the hub may share our disk.
   *
   * @param vouchedFor whether the path came as a capability, by which the caller says that the hub
   *     has it
   */
  static void requireReadable(String host, ObjectNode capabilities, Path file, boolean vouchedFor) {
    Optional<Vendor> vendor =
        VENDORS.stream()
            .filter(
                one -> ("." + host).endsWith("." + one.domain()) || capabilities.has(one.options()))
            .findFirst();
    if (vendor.isEmpty() && (vouchedFor || NEARBY.matcher(host).matches())) {
      return;
    }
    throw Failure.badInput(
        "%s is a file on this machine, which the hub at %s cannot read. Nothing was sent."
            .formatted(Json.quote(file.toString()), host),
        vendor
            .map(one -> one.upload() + " The user runs that, since it needs their key.")
            .orElse(
                "Upload it to the hub's storage or a web server, and pass that reference or URL in its place. If the hub has the file at the same path, give it as the capability appium:app."));
  }
}
