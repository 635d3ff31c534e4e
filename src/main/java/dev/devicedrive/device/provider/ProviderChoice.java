package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.Providers.ALL;
import static dev.devicedrive.device.provider.Providers.CHROME;
import static dev.devicedrive.device.provider.Providers.KOBITON;
import static dev.devicedrive.device.provider.Providers.WEBDRIVER;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Which providers are on: those of {@code DEVICE_DRIVE_PROVIDERS}, else those that are set up. */
public final class ProviderChoice {
  public static final String SETTING = "DEVICE_DRIVE_PROVIDERS";
  public static final String WEBDRIVER_URL = "DEVICE_DRIVE_WEBDRIVER_URL";
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;\"']+");

  private ProviderChoice() {}

  /** {@code kobitonConfigured} is true for broken credentials too, which keeps the sandbox off. */
  public static List<String> of(Settings settings, BooleanSupplier kobitonConfigured) {
    List<String> named =
        SEPARATORS
            .splitAsStream(settings.get(SETTING).orElse("").toLowerCase(Locale.ROOT))
            .filter(name -> !name.isEmpty())
            .map(ProviderChoice::known)
            .toList();
    if (!named.isEmpty()) {
      return ALL.stream().filter(named::contains).toList();
    }
    boolean kobiton = kobitonConfigured.getAsBoolean();
    boolean webdriver = settings.get(WEBDRIVER_URL).isPresent();
    return ALL.stream()
        .filter(
            name ->
                switch (name) {
                  case KOBITON -> kobiton;
                  case WEBDRIVER -> webdriver;
                  case CHROME -> settings.program("chromedriver").isPresent();
                  default -> !kobiton && !webdriver;
                })
        .toList();
  }

  private static String known(String name) {
    if (!ALL.contains(name)) {
      throw Failure.badInput(
          "%s names %s, which is no provider. Did you mean %s?"
              .formatted(SETTING, Json.quote(name), Spelling.nearest(name, ALL)),
          "Set it to any of %s, then restart the server.".formatted(String.join(",", ALL)));
    }
    return name;
  }
}
