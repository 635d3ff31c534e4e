package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.insight.inspect.DeviceProbe;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A container on iOS. XCUITest joins the path to a folder, and passes it to no shell. */
final class IosStorage implements ContainerStorage {
  private final FileTransfer transfer;
  private final boolean simulator;
  private final String root;

  /** {@code listedAsVirtual} decides only where the driver does not say what it runs on. */
  IosStorage(DeviceProbe probe, AppContainer appContainer, boolean listedAsVirtual) {
    String folder = folderOf(appContainer);
    this.transfer = new FileTransfer(probe);
    this.simulator = isSimulator(probe, listedAsVirtual);
    if (!simulator && appContainer.container() != AppContainer.Container.DOCUMENTS) {
      throw Failure.unsupported(
          "A real iPhone shares only documents.", "Use documents, or run the app on a simulator.");
    }
    this.root = "@" + appContainer.appId() + (simulator ? ":data/" + folder + "/" : ":documents/");
  }

  @Override
  public List<FileEntry> list() {
    return ZipListing.entries(transfer.folder(root), simulator ? "" : "Documents", simulator);
  }

  @Override
  public byte[] read(String path) {
    return transfer.file(root + path);
  }

  /** Where the container lies in the app's data folder. */
  static String folderOf(AppContainer appContainer) {
    if (appContainer.user() != 0) {
      throw Failure.unsupported("iOS has no user profiles.", "Leave userId out.");
    }
    return switch (appContainer.container()) {
      case DOCUMENTS -> "Documents";
      case LIBRARY -> "Library";
      case CACHE -> "Library/Caches";
      case TMP -> "tmp";
      case EXTERNAL_FILES -> throw appContainer.lacking("iOS");
    };
  }

  private static boolean isSimulator(DeviceProbe probe, boolean fallback) {
    try {
      JsonNode said = probe.mobile("deviceInfo", Map.of()).path("isSimulator");
      return said.isBoolean() ? said.asBoolean() : fallback;
    } catch (DriverFailure failure) {
      DeviceProbe.rethrowIfFatal(failure);
      return fallback;
    }
  }
}
