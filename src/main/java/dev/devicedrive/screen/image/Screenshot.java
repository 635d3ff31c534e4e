package dev.devicedrive.screen.image;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A screenshot as evidence of whether a screen has changed. It is decoded only when need be. */
public final class Screenshot {
  private final byte[] png;
  private final Pictures.Size size;
  private final Lazy<Optional<PixelGrid>> grid;

  public Screenshot(byte[] png) {
    this.png = png;
    this.size = Pictures.size(png);
    this.grid = new Lazy<>(this::decode);
  }

  /** Decodes it ahead of its first use. Any thread may call this. */
  public void prepare() {
    grid.get();
  }

  public byte[] png() {
    return png;
  }

  /** The areas in which the other differs, in the units of this screen's driver. */
  public List<Rect> differences(Screenshot other, Screen screen) {
    if (Arrays.equals(png, other.png)) {
      return List.of();
    }
    PixelGrid own = grid.get().orElse(null);
    PixelGrid others = other.grid.get().orElse(null);
    if (own == null || others == null || !size.equals(other.size)) {
      return List.of(screen.viewport());
    }
    double unitsPerPixel = 1 / pixelsPerUnit(own, screen);
    return own.differences(others).stream().map(area -> scaled(area, unitsPerPixel)).toList();
  }

  /**
   * Whether something is drawn where the screen has texts and controls. An app can keep all or part
   * of its screen out of screenshots, which then stay the same whatever it shows.
   */
  public boolean shows(Screen screen) {
    Rect viewport = screen.viewport();
    PixelGrid own = grid.get().orElse(null);
    if (own == null
        || viewport.isEmpty()
        || (size.width() > size.height()) != (viewport.width() > viewport.height())) {
      return false;
    }
    double scale = pixelsPerUnit(own, screen);
    List<Element> worded =
        screen.elements().stream()
            .filter(e -> e.role().isControl() || e.role() == Role.TEXT || e.role() == Role.HEADING)
            .filter(e -> !e.label().isEmpty() || !e.value().isEmpty())
            .filter(
                e ->
                    !e.is(State.OFFSCREEN) && !e.is(State.COVERED) && e.bounds().overlaps(viewport))
            .toList();
    // A row that the edge of its list cuts may show only its margin.
    List<Element> blank =
        worded.stream()
            .filter(e -> own.isBlank(scaled(e.bounds().intersection(viewport), scale)))
            .toList();
    return blank.size() < worded.size() && blank.stream().allMatch(e -> isAtEdgeOfList(screen, e));
  }

  private static boolean isAtEdgeOfList(Screen screen, Element element) {
    Rect box = element.bounds();
    return screen
        .outward(element)
        .filter(outer -> outer.is(State.SCROLLABLE) && !outer.equals(element))
        .anyMatch(list -> box.y() <= list.bounds().y() || box.bottom() >= list.bounds().bottom());
  }

  /** Empty for a picture that is damaged or too large, which then proves nothing. */
  private Optional<PixelGrid> decode() {
    try {
      return Optional.of(MemoryGuard.ifRoom(() -> Pictures.grid(png)));
    } catch (Failure unusable) {
      return Optional.empty();
    }
  }

  private double pixelsPerUnit(PixelGrid own, Screen screen) {
    CoordinateSpace space = CoordinateSpace.of(screen, size.width(), size.height());
    return space.scale() * own.width() / space.width();
  }

  private static Rect scaled(Rect area, double by) {
    int x = (int) (area.x() * by);
    int y = (int) (area.y() * by);
    return new Rect(
        x, y, (int) Math.ceil(area.right() * by) - x, (int) Math.ceil(area.bottom() * by) - y);
  }
}
