package dev.devicedrive.server.loop;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.redact.UrlTokens;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.image.ImageRegion;
import dev.devicedrive.screen.image.Picture;
import dev.devicedrive.screen.image.Pictures;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.read.ScreenReader;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds one reply about a session's current screen. */
final class ScreenReplyBuilder {
  private final Session session;
  private final LockedSession locked;
  private final LastShownScreen lastShown;
  private final ObjectNode json;
  private final Set<String> hints = new LinkedHashSet<>();
  private @Nullable RedactedText list;
  private @Nullable Picture picture;
  private int screenshotBytes;

  /** {@code start} holds the fields that come first: a failure's, or a new session's. */
  ScreenReplyBuilder(LockedSession locked, LastShownScreen lastShown, ObjectNode start) {
    this.session = locked.session();
    this.locked = locked;
    this.lastShown = lastShown;
    this.json = start.put("iter", session.iteration());
    if (session.isOpen()) {
      locked
          .reader()
          .readFailure()
          .filter(why -> why.code() != ErrorCode.APP_CRASHED || !start.has("error"))
          .filter(why -> !start.path("message").asString("").contains(why.getMessage()))
          .ifPresent(
              why -> hint(why.getMessage() + " Call screen to try again; x and y still work."));
    }
  }

  ObjectNode json() {
    return json;
  }

  /** The current screen, if the session still has one that can be read. */
  Optional<View> view() {
    return session.isOpen() && locked.reader().readFailure().isEmpty()
        ? Optional.of(locked.reader().view())
        : Optional.empty();
  }

  ScreenReplyBuilder hash() {
    view().ifPresent(view -> json.put("hash", view.hash()));
    return this;
  }

  ScreenReplyBuilder fullList(@Nullable String find, int offset, boolean bounds) {
    view()
        .ifPresent(
            view -> {
              CoordinateSpace space = bounds ? locked.reader().exactSpace() : null;
              page(
                  lastShown.full(view, find, offset, space),
                  find == null ? "(no elements)" : "(no matches)");
            });
    return this;
  }

  /** The changes where they say enough, else the whole list. */
  ScreenReplyBuilder changesOrList(boolean changesAllowed) {
    view()
        .ifPresent(
            view -> {
              Optional<ElementList.Page> changes =
                  changesAllowed ? lastShown.changes(view) : Optional.empty();
              json.put("view", changes.isPresent() ? "changes" : "full");
              changes.ifPresentOrElse(
                  page -> page(page, "(no changes)"), () -> fullList(null, 0, false));
            });
    return this;
  }

  /** Adds the image; one that cannot be had is a hint, since the list may be enough. */
  ScreenReplyBuilder image() {
    if (session.isOpen()) {
      try {
        byte[] png = locked.capture().screenshot();
        picture = MemoryGuard.ifRoom(() -> Pictures.fit(png, locked.reader().space()));
        screenshotBytes = png.length;
        json.set("size", size());
      } catch (Failure failure) {
        hint("There is no image. " + failure.getMessage());
      }
    }
    return this;
  }

  /** Adds the image of a region, and says which part of the coordinate space that is. */
  void imageOf(ImageRegion region) {
    ScreenReader reader = locked.reader();
    if (region instanceof ImageRegion.OfElement && reader.imageIsOffset()) {
      throw Failure.unsupported(
          "The image has the browser's bars in it, so an element's place in it is not known.",
          "Give region as x,y,w,h.");
    }
    byte[] png = locked.capture().fullScreenshot();
    Rect part =
        region.shownIn(reader.space(), reader::requireView, text -> lastShown.redact(text).text());
    Picture cropped = MemoryGuard.ifRoom(() -> Pictures.crop(png, reader.space(), part));
    picture = cropped;
    screenshotBytes = png.length;
    double zoom = (double) Pictures.size(cropped.bytes()).width() / part.width();
    json.putObject("region")
        .put("x", part.x())
        .put("y", part.y())
        .put("width", part.width())
        .put("height", part.height())
        .put("zoom", Math.round(zoom * 100) / 100.0);
  }

  /** Adds the sizes of what was stored, and of the coordinate space. */
  ScreenReplyBuilder sizes() {
    json.put("xmlBytes", locked.capture().source()).put("pngBytes", screenshotBytes);
    CoordinateSpace space = locked.reader().space();
    json.set("size", size());
    json.put("scale", Math.round(space.scale() * 1000) / 1000.0);
    return this;
  }

  void hint(String hint) {
    hints.add(hint);
  }

  ScreenReply done(boolean failed) {
    view().ifPresent(this::addWhatChanged);
    locked.logs().problems().tell(json);
    boolean cut = view().isPresent() && locked.sourceMayBeCut();
    if (lastShown.recordIfChanged("cut", Json.tree(cut)) && cut) {
      hint(
          "The driver cut this screen at its snapshotMaxDepth, so the list may lack elements; the image has them.");
    }
    SessionRecord record = session.record();
    int left = record.maxIters() - session.iteration();
    if (session.isOpen() && left <= Math.max(2, Math.min(10, record.maxIters() / 10))) {
      hint(
          "%d of %d iterations are left before the MAX_ITERS ceiling ends the session. Finish with control."
              .formatted(Math.max(0, left), record.maxIters()));
    }
    if (!hints.isEmpty()) {
      json.put("hint", String.join(" ", hints));
    }
    if (record.simulated()) {
      json.put("simulated", true);
    }
    return new ScreenReply(
        session.folder().redactor().apply(json).asObject(),
        Optional.ofNullable(list),
        Optional.ofNullable(picture),
        failed,
        session::storePending);
  }

  /** The app in front, a page's address and the coordinate space are given whenever they change. */
  private void addWhatChanged(View view) {
    JsonNode size = size();
    if (lastShown.recordIfChanged("size", size)) {
      json.set("size", size);
    }
    String app = Texts.shorten(view.screen().app(), 200);
    if (view.screen().platform() != Platform.WEB
        && !app.isEmpty()
        && lastShown.recordIfChanged("app", Json.tree(app))) {
      json.put("app", app);
    }

    String url =
        Texts.shorten(lastShown.redact(UrlTokens.maskOfPage(view.screen().url())).text(), 200);
    if (!url.isEmpty() && lastShown.recordIfChanged("url", Json.tree(url))) {
      json.put("url", url);
    }
  }

  private void page(ElementList.Page page, String ifEmpty) {
    list = page.text().isEmpty() ? lastShown.redact(ifEmpty) : page.lines();
    if (page.nextOffset() != null) {
      json.put("total", page.total()).put("nextOffset", page.nextOffset());
    }
  }

  /** The size of the image, which is also that of the coordinate space. */
  ObjectNode size() {
    CoordinateSpace space = locked.reader().space();
    return Json.object().put("width", space.width()).put("height", space.height());
  }
}
