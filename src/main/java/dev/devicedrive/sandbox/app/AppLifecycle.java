package dev.devicedrive.sandbox.app;

import dev.devicedrive.core.Time;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which app is in front of a phone, and the shop's state: launched, left, stopped or crashed. */
public final class AppLifecycle {
  private static final Pattern LINK =
      Pattern.compile("(?:trailshop://|https?://shop\\.example/)(\\w*)/?(?:[?#].*)?");

  private final InstalledShop installation;
  private final Time time;
  private AppState shop;
  private Front front = Front.SHOP;
  private boolean running = true;
  private boolean crashed;
  private String dialled = "";
  private int changes;

  /** The apps that can have the screen. */
  public enum Front {
    SHOP,
    HOME,
    DIALER
  }

  AppLifecycle(InstalledShop installation, Time time) {
    this.installation = installation;
    this.time = time;
    shop = new AppState(installation, time);
  }

  /** Whether the shop has a link of this form. */
  public static boolean isShopLink(String url) {
    return LINK.matcher(url).matches();
  }

  public boolean isRunning() {
    return running;
  }

  /** Whether the shop died by itself, and has been neither launched nor stopped since. */
  public boolean hasCrashed() {
    return crashed;
  }

  AppState shop() {
    return shop;
  }

  Front front() {
    return front;
  }

  String dialled() {
    return dialled;
  }

  /** Grows whenever another app comes to the front. */
  int changes() {
    return changes;
  }

  void show(Front next) {
    if (next != front) {
      changes++;
    }
    if (next == Front.SHOP) {
      running = true;
      crashed = false;
    }
    front = next;
    shop.keyboardShown = false;
    shop.menu = null;
  }

  /** Stops the shop, which loses all but its stored data. */
  void stop(boolean byCrash) {
    if (front == Front.SHOP) {
      show(Front.HOME);
    }
    running = false;
    crashed = byCrash;
    shop = new AppState(installation, time);
  }

  /** Opens a link of the shop's, or a {@code tel:} link in the dialer. */
  void open(String url) {
    Matcher link = LINK.matcher(url);
    if (link.matches()) {
      show(Front.SHOP);
      shop.follow(link.group(1));
    } else {
      dialled = url.substring(url.indexOf(':') + 1);
      show(Front.DIALER);
    }
  }
}
