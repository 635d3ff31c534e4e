package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.DeviceProvider.OtherIds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FleetTest {
  private final Failure refused = new Failure(ErrorCode.AUTH_FAILED, "Refused.", "Set up.");

  private final List<String> events = new CopyOnWriteArrayList<>();
  private final Redactor redactor = new Redactor();
  private final Fake kobiton = new Fake("kobiton", "K1", OtherIds.LISTED);
  private final Fake webdriver = new Fake("webdriver", "W1", OtherIds.ANY);
  private final Fake chrome = new Fake("chrome", "chrome-phone", OtherIds.NONE);
  private final Fake sandbox = new Fake("sandbox", "sandbox-android", OtherIds.NONE);
  private Consumer<SessionHandle> liveView = handle -> events.add("view " + handle.liveViewUrl());

  private final class Fake implements DeviceProvider {
    final Device device;
    final OtherIds otherIds;
    Runnable onList = () -> {};
    Runnable onStart = () -> {};

    Fake(String name, String udid, OtherIds otherIds) {
      this.otherIds = otherIds;
      Long id = name.equals("kobiton") ? Long.valueOf(501) : null;
      device =
          new Device(
              udid, id, udid, "Android", "14", name, Device.State.AVAILABLE, false, false, null);
    }

    Fake failing(Failure failure) {
      onList =
          () -> {
            throw failure;
          };
      return this;
    }

    @Override
    public String name() {
      return device.provider();
    }

    @Override
    public Setup setup() {
      return Setup.MISSING;
    }

    @Override
    public Optional<String> setupHint() {
      return simulated() ? Optional.empty() : Optional.of("Install " + name());
    }

    @Override
    public boolean owns(String udid) {
      return udid.startsWith(name() + "-");
    }

    @Override
    public OtherIds otherIds() {
      return otherIds;
    }

    @Override
    public boolean simulated() {
      return this == sandbox;
    }

    @Override
    public List<Device> devices(Group group) {
      events.add("list " + name());
      onList.run();
      return List.of(device);
    }

    @Override
    public Lease start(Device listed, StartRequest request, Progress progress) {
      events.add("start %s %s %s".formatted(name(), request.udid(), listed != null));
      onStart.run();
      return resume(
          new SessionHandle("s", null, device, Json.object(), Json.object(), "url", Map.of()));
    }

    @Override
    public Lease resume(SessionHandle handle) {
      return new PlainLease(handle, null, Set.of(), () -> events.add("release " + name()));
    }

    @Override
    public void close() {
      events.add("close " + name());
    }
  }

  @Test
  void providersAreAskedSideBySideAndListedInOrder() {
    Phaser both = new Phaser(2);
    kobiton.onList = both::arriveAndAwaitAdvance;
    chrome.onList = both::arriveAndAwaitAdvance;
    assertThat(fleet(kobiton, chrome).list(Group.ALL).devices())
        .containsExactly(kobiton.device, chrome.device);
  }

  @Test
  void aFailingProviderIsReportedBesideTheOthersDevices() {
    Inventory all = fleet(kobiton.failing(refused), chrome).list(Group.ALL);
    assertThat(all.devices()).containsExactly(chrome.device);
    assertThat(all.failures()).containsExactly(Map.entry("kobiton", refused));
  }

  @Test
  void aFailureIsAnErrorWhereNothingElseCouldBeListed() {
    fails(ErrorCode.AUTH_FAILED, () -> fleet(chrome.failing(refused)).list(Group.ALL));
    webdriver.failing(new NoInventory());
    fails(ErrorCode.AUTH_FAILED, () -> fleet(kobiton.failing(refused), webdriver).list(Group.ALL));
    assertThat(fleet(webdriver).list(Group.ALL).unlisted()).containsExactly("webdriver");
  }

  @Test
  void anIdThatAProviderOwnsIsAskedOfNoOther() {
    Fleet fleet = fleet(kobiton, webdriver, chrome, sandbox);
    start(fleet, "{'udid':'chrome-phone'}");
    assertThat(events).containsExactly("list chrome", "start chrome chrome-phone true");
  }

  @Test
  void closingClosesEveryProvider() {
    fleet(chrome).close();
    assertThat(events)
        .containsExactly("close kobiton", "close webdriver", "close chrome", "close sandbox");
  }

  @Test
  void aStartDoesNotWaitForAProviderThatHangs() {
    Semaphore hang = new Semaphore(0);
    kobiton.onList = hang::acquireUninterruptibly;
    start(fleet(kobiton, webdriver, sandbox), "{'udid':'W1'}");
    hang.release();
    assertThat(events).contains("start webdriver W1 true").doesNotContain("list sandbox");
  }

  @Test
  void aBuiltInDeviceThatIsOffSaysHowToSwitchItOn() {
    Fleet fleet = fleet(kobiton, webdriver);
    assertThat(fails(ErrorCode.UNSUPPORTED, () -> start(fleet, "{'udid':'sandbox-ios'}")).next())
        .contains("DEVICE_DRIVE_PROVIDERS=kobiton,webdriver,sandbox");
    assertThat(fails(ErrorCode.UNSUPPORTED, () -> fleet.device("chrome-tablet")).next())
        .contains("Install chrome");
  }

  @Test
  void aDeviceIsFoundByItsNumberOrByTheUdidInCapabilities() {
    start(fleet(kobiton), "{'udid':'501'}");
    start(fleet(kobiton, webdriver), "{'capabilities':{'appium:udid':'K1'}}");
    assertThat(events).filteredOn("start kobiton K1 true"::equals).hasSize(2);
  }

  @Test
  void theWebDriverServerTakesAStartWithNoUdidOrAnUnlistedOne() {
    start(fleet(kobiton, webdriver), "{'platformName':'Android'}");
    assertThat(events).containsExactly("start webdriver null false");
    start(fleet(kobiton, webdriver), "{'udid':'emulator-5554'}");
    assertThat(events).endsWith("start webdriver emulator-5554 false");
  }

  @Test
  void noDeviceOrAnUnknownOneIsBadInputThatOffersDevices() {
    for (String arguments : List.of("{}", "{'platformName':'Android'}", "{'udid':'K2'}")) {
      Failure failure = fails(ErrorCode.BAD_INPUT, () -> start(fleet(kobiton), arguments));
      assertThat(failure.toJson().at("/devices/0/udid").asString()).isEqualTo("K1");
    }
    assertThat(events).noneMatch(event -> event.startsWith("start"));
  }

  @Test
  void brokenCredentialsNeverLeadToTheSandbox() {
    Fleet fleet = fleet(kobiton.failing(refused), sandbox);
    fails(ErrorCode.AUTH_FAILED, () -> start(fleet, "{'udid':'K1'}"));
    fails(ErrorCode.AUTH_FAILED, () -> fleet.device("501"));
    assertThat(events).containsOnly("list kobiton");
  }

  @Test
  void listenersHearOfStartsAndReleases() {
    Fleet fleet = fleet(chrome);
    fleet.onChange(() -> events.add("changed"));
    fleet.resume(start(fleet, "{'udid':'chrome-phone'}").handle()).release(true, false);
    assertThat(events).endsWith("changed", "release chrome", "changed");
  }

  @Test
  void theLiveViewOpensOnlyWhenAskedFor() {
    start(fleet(kobiton), "{'udid':'K1'}");
    assertThat(events).doesNotContain("view url");
    start(fleet(kobiton), "{'udid':'K1','liveView':true}");
    assertThat(events).endsWith("view url");
  }

  @Test
  void aLiveViewThatFailsDoesNotFailTheStart() {
    liveView =
        handle -> {
          throw Failure.unsupported("No browser.", "");
        };
    List<String> said = new ArrayList<>();
    fleet(kobiton).start(request("{'udid':'K1','liveView':true}"), said::add);
    assertThat(said).containsExactly("The live view did not open: No browser.");
  }

  @Test
  void aSessionMadeForACancelledCallIsStillHandedOver() {
    kobiton.onStart = () -> Thread.currentThread().interrupt();
    assertThat(start(fleet(kobiton), "{'udid':'K1','liveView':true}")).isNotNull();
    assertThatThrownBy(Cancelled::check).isInstanceOf(Cancelled.class);
    assertThat(events).doesNotContain("view url");
  }

  @Test
  void aKeyIsHiddenEvenIfTheStartNeverReachesAProvider() {
    fails(ErrorCode.BAD_INPUT, () -> start(fleet(chrome), "{'capabilities':{'accessKey':'MARK'}}"));
    assertThat(redactor.apply("MARK")).isEqualTo(Redactor.MASK);
  }

  private static Lease start(Fleet fleet, String arguments) {
    return fleet.start(request(arguments), Progress.NONE);
  }

  private Fleet fleet(Fake... providers) {
    String on = Arrays.stream(providers).map(Fake::name).collect(Collectors.joining(","));
    Settings settings = new Settings(Map.of(ProviderChoice.SETTING, on), Path.of(""));
    return new Fleet(List.of(kobiton, webdriver, chrome, sandbox), settings, redactor, liveView);
  }
}
