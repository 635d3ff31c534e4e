package dev.devicedrive.screen.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Selector;
import java.util.List;

/** The meaning of one driver's tags and attributes. */
interface SourceMapping {
  /** A locator strategy that matches one attribute exactly. */
  record Strategy(String attribute, Selector selector) {}

  Platform platform();

  /** Empty where the source has no layout. */
  Rect viewport();

  String app();

  /** The node's class name. */
  String kind(XmlNode node);

  /** {@code parent} is what this method made of the node's parent. */
  Widget describe(XmlNode node, Widget parent);

  /** The driver's own ways to find the node, best first, whether unique or not. */
  List<Strategy> strategies(XmlNode node);

  /** The attributes that name a node, best first. */
  List<String> naming();
}
