package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.DeviceProvider.Setup;
import dev.devicedrive.server.doctor.Doctor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A provider that no other code knows of works from its own declarations alone. */
class NewProviderTest {
  @TempDir Path folder;

  private record MadeUp(String name, Setup setup) implements DeviceProvider {
    @Override
    public Optional<String> setupHint() {
      return Optional.of("Plug in the " + name);
    }

    @Override
    public boolean owns(String udid) {
      return udid.startsWith(name + "-");
    }

    @Override
    public List<CheckResult> checkSetup() {
      return List.of(CheckResult.ok("cable", "The " + name + " has one."));
    }

    @Override
    public List<Device> devices(Group group) {
      return List.of(
          new Device(
              name + "-1",
              null,
              name,
              "Android",
              "14",
              name,
              Device.State.AVAILABLE,
              false,
              false,
              null));
    }

    @Override
    public Lease start(Device device, StartRequest request, Progress progress) {
      return resume(
          new SessionHandle(
              "on " + name, null, device, Json.object(), Json.object(), null, Map.of()));
    }

    @Override
    public Lease resume(SessionHandle handle) {
      return new PlainLease(handle, null, Set.of(), () -> {});
    }
  }

  @Test
  void itsDevicesAreListedOnceItIsSetUp() {
    assertThat(fleet(Setup.DETECTED, "").list(Group.ALL).devices())
        .extracting(Device::udid)
        .containsExactly("shelf-1", "rack-1");
    assertThat(fleet(Setup.MISSING, "").list(Group.ALL).devices())
        .extracting(Device::udid)
        .containsExactly("shelf-1");
  }

  @Test
  void theSettingTakesItsName() {
    assertThat(fleet(Setup.MISSING, "rack").providers()).containsExactly("rack");
  }

  @Test
  void itsIdSendsAStartToIt() {
    Lease lease = fleet(Setup.DETECTED, "").start(request("{'udid':'rack-1'}"), Progress.NONE);
    assertThat(lease.handle().sessionId()).isEqualTo("on rack");
  }

  @Test
  void whileItIsOffItsIdIsRefusedWithItsNameAndHint() {
    Failure off = fails(ErrorCode.UNSUPPORTED, () -> fleet(Setup.MISSING, "").device("rack-1"));
    assertThat(off).hasMessage("The rack provider is off.");
    assertThat(off.next()).startsWith("Plug in the rack");
  }

  @Test
  void theDoctorChecksIt() {
    assertThat(doctor(Setup.DETECTED))
        .contains(
            CheckResult.ok("cable", "The rack has one."),
            CheckResult.ok("rack", "1 of 1 devices are free."));
    assertThat(doctor(Setup.MISSING))
        .map(CheckResult::line)
        .anyMatch(line -> line.matches("off +rack +Not in use. Plug in the rack.*"));
  }

  private List<CheckResult> doctor(Setup rack) {
    Settings settings = new Settings(Map.of(), folder);
    List<CheckResult> results = new ArrayList<>();
    new Doctor(settings, new Workspace(settings, null), fleet(rack, "")).examine(results::add);
    return results;
  }

  private Fleet fleet(Setup rack, String setting) {
    return new Fleet(
        List.of(new MadeUp("shelf", Setup.CONFIGURED), new MadeUp("rack", rack)),
        new Settings(Map.of(ProviderChoice.SETTING, setting), folder),
        new Redactor(),
        handle -> {});
  }
}
