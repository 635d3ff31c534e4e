package dev.devicedrive.insight.report;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.core.store.Workspace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.ImageIO;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import tools.jackson.databind.JsonNode;

/** A made-up store, in single-quoted JSON, to report on. */
final class Stored {
  static final String DONE =
      "'state':'ended','end':{'outcome':'done','at':'2026-01-02T03:05:15Z','deleted':true}";

  private final SessionStore sessions;
  private final Reports reports;

  Stored(Path root) {
    Workspace workspace = new Workspace(new Settings(Map.of(), root), null);
    this.sessions = new SessionStore(workspace, new Redactor());
    this.reports = new Reports(sessions, new RunStore(workspace));
  }

  /** {@code standing} is its state and end. */
  SessionFolder session(String id, String standing) {
    SessionFolder folder = sessions.create(id);
    String record =
        """
        {'formatVersion':1,'sessionId':'%s','provider':'kobiton','intent':'Buy a tent',
         'device':{'udid':'u1','deviceName':'Pixel 8','platformName':'Android'},
         'start':{'app':'https://builds.example/a.apk?signature=abc'},
         'startedAt':'2026-01-02T03:04:05Z','granted':{},'resume':{},%s}""";
    AtomicFiles.write(
        folder.path().resolve("session.json"),
        new Redactor().pretty(json(record.formatted(id, standing))));
    return folder;
  }

  static void step(SessionFolder folder, int number, String step, String outcome)
      throws IOException {
    folder.write(number, IterationFile.REQUEST, json("{'tool':'act','step':" + step + "}"));
    folder.write(
        number,
        json(outcome).has("error") ? IterationFile.ERROR : IterationFile.RESPONSE,
        json("{'changed':true}").asObject().setAll(json(outcome).asObject()));
    folder.writeScreenshot(number, png(45, 100, number));
  }

  static void start(SessionFolder folder) throws IOException {
    folder.write(1, IterationFile.REQUEST, json("{'tool':'startSession'}"));
    folder.write(1, IterationFile.RESPONSE, json("{'ms':40,'hash':'first'}"));
    folder.writeScreenshot(1, png(45, 100, 1));
  }

  static byte[] png(int width, int height, int rgb) throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    int[] pixels = new int[width * height];
    Arrays.fill(pixels, rgb);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }

  static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }

  Reports reports() {
    return reports;
  }

  Document page(SessionFolder folder) throws IOException {
    return Jsoup.parse(reports.write(folder));
  }

  Document page(RunRecord run) throws IOException {
    return Jsoup.parse(reports.write(run));
  }
}
