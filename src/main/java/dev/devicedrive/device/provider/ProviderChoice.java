package dev.devicedrive.device.provider;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.provider.DeviceProvider.Setup;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Which providers are on: those of {@code DEVICE_DRIVE_PROVIDERS}, else those that are set up. */
public final class ProviderChoice {
  public static final String SETTING = "DEVICE_DRIVE_PROVIDERS";
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;\"']+");

  private ProviderChoice() {}

  /** The providers that are on, in the order of {@code all}. */
  static List<DeviceProvider> of(Settings settings, List<DeviceProvider> all) {
    List<String> names = all.stream().map(DeviceProvider::name).toList();
    List<String> named =
        SEPARATORS
            .splitAsStream(settings.get(SETTING).orElse("").toLowerCase(Locale.ROOT))
            .filter(name -> !name.isEmpty())
            .map(name -> known(name, names))
            .toList();
    if (!named.isEmpty()) {
      return all.stream().filter(provider -> named.contains(provider.name())).toList();
    }
    boolean anyConfigured = all.stream().anyMatch(provider -> provider.setup() == Setup.CONFIGURED);
    return all.stream()
        .filter(
            provider ->
                switch (provider.setup()) {
                  case MISSING -> false;
                  case DETECTED -> !(provider.simulated() && anyConfigured);
                  case CONFIGURED -> true;
                })
        .toList();
  }

  private static String known(String name, List<String> names) {
    if (!names.contains(name)) {
      throw Failure.badInput(
          "%s names %s, which is no provider.%s"
              .formatted(
                  SETTING,
                  Json.quote(name),
                  Spelling.didYouMean(name, names, UnaryOperator.identity())),
          "Set it to any of %s, then restart the server.".formatted(String.join(",", names)));
    }
    return name;
  }
}
