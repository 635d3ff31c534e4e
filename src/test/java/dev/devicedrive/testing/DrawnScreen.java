package dev.devicedrive.testing;

import dev.devicedrive.screen.Dom;
import dev.devicedrive.screen.Rect;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;

/** Draws a page source for a mock hub: bars that spell each text, inside its bounds. */
public final class DrawnScreen {
  private DrawnScreen() {}

  /** At half the size of the source's 1080 by 2400. */
  public static BufferedImage of(String source) {
    return of(source, 2);
  }

  /** With so many of the source's units to a pixel. */
  public static BufferedImage of(String source, int units) {
    BufferedImage image =
        new BufferedImage(1080 / units, 2400 / units, BufferedImage.TYPE_3BYTE_BGR);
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
                  Math.max(units, box.width() / 40),
                  box.height() / 3),
              0);
        }
      }
    }
    return image;
  }

  /** The area is in the source's units. */
  public static void fill(BufferedImage image, Rect area, int colour) {
    int units = 1080 / image.getWidth();
    Graphics2D pen = image.createGraphics();
    pen.setColor(new Color(colour));
    pen.fillRect(area.x() / units, area.y() / units, area.width() / units, area.height() / units);
    pen.dispose();
  }
}
