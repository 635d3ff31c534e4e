package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.state.UploadFile;
import dev.devicedrive.screen.web.ElementAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives a page a file, as its user would in the file chooser. The content goes in a script, so it
 * works wherever the browser runs, and no driver is told a path of this computer.
 */
public final class FileChooser implements AutoCloseable {
  private final Wire wire;
  private final Dom dom;
  private final ElementAddress control;

  /** From now until it is closed, the control's frame asks this object for files. */
  FileChooser(Wire wire, Dom dom, ElementAddress control) {
    this.wire = wire;
    this.dom = dom;
    this.control = control;
    dom.with(
        control,
        id -> wire.query(PageScript.PATH, PageScript.CHOOSER.with("intercept", Dom.reference(id))));
  }

  /** Whether the control is a file input, or the page has since asked for a file. */
  public boolean isOpen() {
    return inFrame(() -> wire.query(PageScript.PATH, PageScript.CHOOSER.with("isOpen")));
  }

  /** Returns whether the page took the file. */
  public boolean choose(UploadFile file) {
    ObjectNode script = PageScript.CHOOSER.with("give", file.name(), file.type());
    script.withArrayProperty("args").add(file.base64());
    return inFrame(() -> wire.post(PageScript.PATH, script));
  }

  @Override
  public void close() {
    // This fails if the file has led to a dialog or another page, which is no fault of the step.
    CleanupRetry.uncancelled(
        () ->
            Optional.of(
                inFrame(() -> wire.query(PageScript.PATH, PageScript.CHOOSER.with("release")))));
  }

  private boolean inFrame(Supplier<JsonNode> script) {
    List<List<String>> documents = control.documents();
    return dom.inside(new ElementAddress(documents.subList(0, documents.size() - 1)), script)
        .asBoolean(false);
  }
}
