package dev.devicedrive.device.kobiton.api;

import java.util.List;
import java.util.Locale;

/** The agent's host, under the name by which Kobiton counts its use. A server has one client. */
public final class AiToolName {
  private static final List<String> KNOWN =
      List.of("Claude", "Codex", "Copilot", "Cursor", "Gemini");

  private volatile String name = "device-drive";

  /**
   * Kobiton's spelling for the host with this client name; any other name, made fit for a header.
   */
  public static String of(String clientName) {
    String lower = clientName.toLowerCase(Locale.ROOT);
    return KNOWN.stream()
        .filter(known -> lower.contains(known.toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElseGet(() -> clientName.replaceAll("[^\\w.]+", "-").replaceFirst("(.{60}).+", "$1"));
  }

  public void noteClient(String clientName) {
    name = of(clientName);
  }

  public String get() {
    return name;
  }
}
