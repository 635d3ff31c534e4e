package dev.devicedrive.testing;

import dev.devicedrive.screen.Dom;
import dev.devicedrive.screen.Rect;
import java.awt.image.BufferedImage;
import java.util.Arrays;

/** Draws a page source for a mock hub: bars that spell each text, inside its bounds. */
public final class DrawnScreen {
  private DrawnScreen() {}

  /** At half the size of the source's 1080 by 2400. */
  public static BufferedImage of(String source) {
    BufferedImage image = new BufferedImage(540, 1200, BufferedImage.TYPE_3BYTE_BGR);
    fill(image, new Rect(0, 0, 1080, 2400), 0xffffff);
    for (Dom.Node node : new Dom(source).all()) {
      Rect box = node.frame();
      String text = node.get("text") + node.get("content-desc");
      int bits = (text + node.get("checked") + node.get("enabled")).hashCode() | 1;
      for (int bit = 0;
          bit < 32 && (!text.isEmpty() || node.get("checkable").equals("true"));
          bit++) {
        if ((bits >> bit & 1) == 1) {
          fill(
              image,
              new Rect(
                  box.x() + box.width() * bit / 32,
                  box.y() + box.height() / 3,
                  Math.max(2, box.width() / 40),
                  box.height() / 3),
              0);
        }
      }
    }
    return image;
  }

  /** The area is in the source's units. */
  public static void fill(BufferedImage image, Rect area, int colour) {
    Rect box = area.intersection(new Rect(0, 0, 1080, 2400));
    int[] row = new int[box.width() / 2];
    Arrays.fill(row, colour);
    image.setRGB(box.x() / 2, box.y() / 2, row.length, box.height() / 2, row, 0, 0);
  }
}
