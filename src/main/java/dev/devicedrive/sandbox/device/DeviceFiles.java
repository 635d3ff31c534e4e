package dev.devicedrive.sandbox.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.http.Zip;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The shop's files, by absolute path; nothing here touches the real disk. The iPhone is a real one
 * in that it shares only the app's documents.
 */
public final class DeviceFiles {
  /** The app's private folder on Android, which only {@code run-as} and {@code @package} reach. */
  static final String PRIVATE = "/data/data/" + Shop.APP_ID;

  private static final String IOS_DOCUMENTS = "/Documents";

  private final boolean ios;
  private final NavigableMap<String, byte[]> files = new TreeMap<>();

  private DeviceFiles(boolean ios) {
    this.ios = ios;
    String documents = ios ? IOS_DOCUMENTS : PRIVATE + "/files";
    put(documents + "/settings.json", "{\"currency\":\"USD\",\"simulated\":true}\n");
    put(documents + "/notes/packing list.txt", "Tent\nStove\nCafé au lait ☕\n");
    put(documents + "/order history/2026/order 1001.txt", "1 × Trail Backpack, $89.00\n");
    files.put(documents + "/images/trail map.bin", everyByte());
    if (!ios) {
      put(PRIVATE + "/cache/catalog.etag", "simulated-1\n");
      put(PRIVATE + "/cache/tmp/draft order.txt", "Nothing yet\n");
      put(
          "/sdcard/Android/data/" + Shop.APP_ID + "/files/exports/orders.csv",
          "order,total\n1001,89.00\n");
    }
  }

  public static DeviceFiles of(boolean ios) {
    return new DeviceFiles(ios);
  }

  public byte[] pullFile(String remotePath) {
    return read(locate(remotePath));
  }

  /**
   * A zip with the folder itself at its top. Android's driver does not resolve {@code @package}
   * here.
   */
  public byte[] pullFolder(String remotePath) {
    if (!ios && remotePath.startsWith("@")) {
      throw missing(remotePath);
    }
    String folder = locate(remotePath);
    if (!isFolder(folder)) {
      throw missing(remotePath);
    }
    Map<String, byte[]> entries = new TreeMap<>();
    for (String path : walk(folder)) {
      String name = path.substring(folder.lastIndexOf('/') + 1);
      entries.put(isFolder(path) ? name + "/" : name, files.getOrDefault(path, new byte[0]));
    }
    return Zip.of(entries);
  }

  byte[] read(String path) {
    byte[] bytes = files.get(path);
    if (bytes == null) {
      throw isFolder(path) ? new DeviceFault(path + ": Is a directory") : missing(path);
    }
    return bytes;
  }

  boolean isFolder(String path) {
    return files.keySet().stream().anyMatch(file -> file.startsWith(path + "/"));
  }

  /** A path and every folder and file below it, parents first; empty where it does not exist. */
  List<String> walk(String start) {
    return files.keySet().stream()
        .flatMap(
            file ->
                Stream.iterate(file, p -> !p.isEmpty(), p -> p.substring(0, p.lastIndexOf('/'))))
        .filter(path -> path.equals(start) || path.startsWith(start + "/"))
        .distinct()
        .sorted()
        .toList();
  }

  /** An absolute path with no dots in it, and with Android's aliases resolved. */
  static String resolve(String folder, String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : (path.startsWith("/") ? path : folder + "/" + path).split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.addLast("/" + part);
      }
    }
    return String.join("", parts)
        .replaceFirst("^/data/user/0/", "/data/data/")
        .replaceFirst("^/storage/emulated/0/", "/sdcard/");
  }

  static DeviceFault missing(String path) {
    return new DeviceFault(path + ": No such file or directory");
  }

  private String locate(String remotePath) {
    String container = "@" + Shop.APP_ID + (ios ? ":documents/" : "/");
    if (remotePath.startsWith(container)) {
      return resolve(
          ios ? IOS_DOCUMENTS : PRIVATE, "./" + remotePath.substring(container.length()));
    }
    if (ios && remotePath.startsWith("@" + Shop.APP_ID + ":")) {
      throw new DeviceFault("Only the 'documents' container type is supported on real devices");
    }
    if (remotePath.startsWith("@")) {
      throw new DeviceFault(
          "Cannot access the container of '"
              + remotePath
              + "': the app is not installed or shares no files");
    }
    String path = resolve("", remotePath);
    if (ios || !path.startsWith("/sdcard")) {
      throw new DeviceFault(remotePath + ": Permission denied");
    }
    return path;
  }

  private void put(String path, String text) {
    files.put(path, text.getBytes(UTF_8));
  }

  private static byte[] everyByte() {
    byte[] bytes = new byte[256];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) i;
    }
    return bytes;
  }
}
