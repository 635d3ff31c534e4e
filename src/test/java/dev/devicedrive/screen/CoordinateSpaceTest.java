package dev.devicedrive.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Platform;
import java.util.List;
import org.junit.jupiter.api.Test;

class CoordinateSpaceTest {
  private static Screen screen(Platform platform, int width, int height) {
    return new Screen(platform, new Rect(0, 0, width, height), List.of(), "", "", "", false, null);
  }

  private static Point centre(CoordinateSpace space) {
    return space.toDriver(space.width() / 2.0, space.height() / 2.0);
  }

  @Test
  void theImagesCentreIsTheWindowsInPoints() {
    CoordinateSpace space = CoordinateSpace.of(screen(Platform.IOS, 402, 874), 1206, 2622);
    assertThat(List.of(space.width(), space.height())).containsExactly(589, 1280);
    assertThat(centre(space)).isEqualTo(new Point(201, 437));
    assertThat(space.contains(588, 1279)).isTrue();
    assertThat(space.contains(589, 0) || space.contains(0, -1)).isFalse();
  }

  @Test
  void aPictureFromBeforeARotationOrNoneGivesTheSameSpace() {
    Screen turned = screen(Platform.IOS, 874, 402);
    assertThat(CoordinateSpace.of(turned, 1206, 2622))
        .isEqualTo(CoordinateSpace.of(turned, 2622, 1206));
    assertThat(CoordinateSpace.of(turned, 0, 0).height()).isEqualTo(589);
    assertThat(centre(CoordinateSpace.of(screen(Platform.ANDROID, 2274, 1080), 1080, 2400)))
        .isEqualTo(new Point(1200, 540));
  }

  @Test
  void androidBoundsAreScreenshotPixelsUnlessItWasScaled() {
    Screen withoutBars = screen(Platform.ANDROID, 1080, 2274);
    assertThat(centre(CoordinateSpace.of(withoutBars, 1080, 2400))).isEqualTo(new Point(540, 1200));
    assertThat(centre(CoordinateSpace.of(withoutBars, 540, 1200))).isEqualTo(new Point(540, 1200));
    assertThat(centre(CoordinateSpace.of(screen(Platform.ANDROID, 1060, 500), 1080, 2400)))
        .isEqualTo(new Point(540, 1200));
  }

  @Test
  void aPageIsMeasuredByItsWidthAndNeverEnlarged() {
    assertThat(CoordinateSpace.of(screen(Platform.WEB, 412, 915), 1082, 2402).toDriver(288, 0).x())
        .isEqualTo(206);
    assertThat(CoordinateSpace.of(screen(Platform.WEB, 412, 380), 1082, 2402).height())
        .isEqualTo(1280);
    assertThat(CoordinateSpace.of(screen(Platform.WEB, 400, 800), 400, 800))
        .isEqualTo(new CoordinateSpace(400, 800, 1));
  }
}
