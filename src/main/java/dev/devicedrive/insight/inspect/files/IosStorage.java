package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.insight.inspect.Probe;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A container on iOS. XCUITest joins the path to a folder, and passes it to no shell. */
final class IosStorage implements Storage {
  private final Transfer transfer;
  private final boolean simulator;
  private final String root;

  /** {@code listedAsVirtual} decides only where the driver does not say what it runs on. */
  IosStorage(Probe probe, Shelf shelf, boolean listedAsVirtual) {
    if (shelf.user() != 0) {
      throw Failure.unsupported("iOS has no user profiles.", "Leave userId out.");
    }
    String folder =
        switch (shelf.container()) {
          case DOCUMENTS -> "Documents";
          case LIBRARY -> "Library";
          case CACHE -> "Library/Caches";
          case TMP -> "tmp";
          case EXTERNAL_FILES -> throw shelf.lacking("iOS");
        };
    this.transfer = new Transfer(probe);
    this.simulator = isSimulator(probe, listedAsVirtual);
    if (!simulator && shelf.container() != Shelf.Container.DOCUMENTS) {
      throw Failure.unsupported(
          "A real iPhone shares only documents.", "Use documents, or run the app on a simulator.");
    }
    this.root = "@" + shelf.appId() + (simulator ? ":data/" + folder + "/" : ":documents/");
  }

  @Override
  public List<Entry> list() {
    return Archive.entries(transfer.folder(root), simulator ? "" : "Documents", simulator);
  }

  @Override
  public byte[] read(String path) {
    return transfer.file(root + path);
  }

  private static boolean isSimulator(Probe probe, boolean fallback) {
    try {
      JsonNode said = probe.mobile("deviceInfo", Map.of()).path("isSimulator");
      return said.isBoolean() ? said.asBoolean() : fallback;
    } catch (DriverFailure failure) {
      Probe.rethrowIfFatal(failure);
      return fallback;
    }
  }
}
