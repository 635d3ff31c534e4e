package dev.devicedrive.server.tools;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.apps.AppFile;
import dev.devicedrive.device.kobiton.apps.ParsingStatus;
import dev.devicedrive.device.kobiton.apps.StoreApp;
import dev.devicedrive.device.kobiton.apps.Uploads;
import dev.devicedrive.server.mcp.Param;
import dev.devicedrive.server.mcp.Reply;
import dev.devicedrive.server.mcp.Tool;
import dev.devicedrive.server.mcp.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools of the app store. */
public final class AppTools {
  private static final int MOST_APPS = 100;
  private static final int MOST_VERSIONS = 20;
  private static final int MOST_WAIT_SECONDS = 900;
  private static final int NAME_CHARS = 100;

  private final CloudSelector clouds;
  private final Workspace workspace;

  private enum Os {
    ANDROID,
    IOS
  }

  public AppTools(CloudSelector clouds, Workspace workspace) {
    this.clouds = clouds;
    this.workspace = workspace;
  }

  public List<Tool> tools() {
    return List.of(
        Tool.named("listApps", "Apps in Kobiton's store, newest first.")
            .readOnly()
            .takes(
                Param.string("keyword"),
                Param.choice("platform", Os.class),
                Param.integer("limit"),
                Param.integer("offset"))
            .handle(call -> list(call.args())),
        Tool.named("getApp", "An app's state and versions.")
            .readOnly()
            .takes(Param.integer("appId").required())
            .handle(call -> get(call.args())),
        Tool.named(
                "uploadAppToStore",
                "Upload a local .apk, .aab, .ipa or .zip; then confirmAppUpload. startSession's app does it all.")
            .takes(
                Param.string("path").required(),
                Param.integer("appId").describe("To add a version"))
            .handle(this::upload),
        Tool.named("confirmAppUpload", "Register an upload; parsing begins.")
            .takes(Param.string("appPath").required(), Param.string("filename").required())
            .handle(call -> confirm(call.args())),
        Tool.named("getAppParsingStatus", "PARSING, OK or FAILURE_*; can wait for the end.")
            .readOnly()
            .takes(Param.integer("versionId").required(), Param.integer("waitSeconds"))
            .handle(this::status));
  }

  private Reply list(Fields args) {
    String platform = args.choice("platform", Os.class).map(Os::name).orElse("");
    int limit = Math.min(MOST_APPS, args.integer("limit", 1, Integer.MAX_VALUE, 10));
    ListPage page = ListPage.of(args, limit);
    KobitonProvider store = store();
    List<StoreApp> apps = store.catalog().list(args.text("keyword").orElse(""), platform);
    ObjectNode json = Json.object();
    ArrayNode shown = json.putArray("apps");
    json.put("total", apps.size());
    shown.addAll(page.cut(apps.stream().map(AppTools::summary), json));
    return reply(json, store.simulated() || apps.stream().anyMatch(StoreApp::simulated));
  }

  private Reply get(Fields args) {
    long appId = id(args, "appId");
    StoreApp app = store().catalog().get(appId);
    ObjectNode json = summary(app);
    json.set("versions", Json.tree(app.versions().stream().limit(MOST_VERSIONS).toList()));
    if (app.versions().size() > MOST_VERSIONS) {
      json.put("olderVersions", app.versions().size() - MOST_VERSIONS);
    }
    return reply(json, app.simulated());
  }

  private Reply upload(ToolCall call) {
    Optional<Long> appId = call.args().number("appId", 1, Long.MAX_VALUE);
    KobitonProvider store = store();
    AppFile file = AppFile.at(workspace.resolve(call.args().requiredText("path")));
    Uploads.Sent sent = store.uploads().send(file, appId.orElse(null), call.progress());
    return reply(
        Json.object().put("appPath", sent.appPath()).put("filename", sent.filename()),
        sent.simulated());
  }

  private Reply confirm(Fields args) {
    return reply(
        store().uploads().confirm(args.requiredText("appPath"), args.requiredText("filename")));
  }

  private Reply status(ToolCall call) {
    long versionId = id(call.args(), "versionId");
    Duration wait = Duration.ofSeconds(call.args().integer("waitSeconds", 0, MOST_WAIT_SECONDS, 0));
    return reply(store().uploads().await(versionId, wait, call.progress()));
  }

  private KobitonProvider store() {
    return clouds.first("Give startSession the app's path or URL as the Appium server sees it.");
  }

  private static ObjectNode summary(StoreApp app) {
    ObjectNode json = Json.object().put("appId", app.appId());
    json.put("name", Texts.shorten(app.name(), NAME_CHARS));
    if (!app.platformName().isEmpty()) {
      json.put("platformName", app.platformName());
    }
    json.put("state", Optional.ofNullable(app.state()).orElse("UNKNOWN"));
    return json.put("app", app.reference());
  }

  private static Reply reply(ParsingStatus parsing) {
    ObjectNode json = Json.object().put("appId", parsing.appId());
    json.put("versionId", parsing.versionId()).put("state", parsing.state());
    if (parsing.ready()) {
      json.put("app", parsing.reference());
    } else if (parsing.failed()) {
      json.put(
          "hint", "Kobiton gives no reason. Check that the build installs, then upload it again.");
    }
    return reply(json, parsing.simulated());
  }

  private static Reply reply(ObjectNode json, boolean simulated) {
    return Reply.of(Simulated.mark(json, simulated));
  }

  private static long id(Fields args, String name) {
    return args.number(name, 1, Long.MAX_VALUE).orElseThrow(() -> Fields.missing(name));
  }
}
