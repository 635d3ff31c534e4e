// The phone's apps. The shop is the only one that runs, and the sandbox holds its screens and data.
import {DeviceError} from './http.mjs';
import {unzip} from './zip.mjs';

export const SHOP = 'dev.devicedrive.shop';

/** Appium's numbers for the state of an app. */
export const State = {NOT_INSTALLED: 0, NOT_RUNNING: 1, IN_BACKGROUND: 3, IN_FRONT: 4};

/** The build and version of the shop in an .apk or .ipa from SampleApps; null for another file. */
export function readAppFile(bytes) {
  const entries = unzip(bytes);
  const build = /sandbox-build-([1-9])/.exec([...entries.keys()].join('\n'));
  const manifest = entries.get('AndroidManifest.xml') ?? entries.get('Payload/Shop.app/Info.plist');
  const version = /(?:versionCode="|CFBundleVersion<\/key>\s*<string>)(\d+)/.exec(manifest ?? '');
  return build && version ? {build: Number(build[1]), version: Number(version[1])} : null;
}

export class Apps {
  /** The shop's build and version, or null while it is not installed. */
  installed = null;

  /** The reason with which the next install is to fail. */
  nextRefusal = null;

  #hub;
  #journal;

  constructor(hub, journal) {
    this.#hub = hub;
    this.#journal = journal;
  }

  isInstalled(appId) {
    return appId === SHOP && this.installed !== null;
  }

  async state(appId) {
    return this.isInstalled(appId)
      ? this.#hub.mobile('queryAppState', {appId})
      : State.NOT_INSTALLED;
  }

  async isRunning(appId) {
    return (await this.state(appId)) > State.NOT_RUNNING;
  }

  /**
   * Installs over what is there, which keeps its data. Returns the reason for a refusal, or null.
   * `objection` is the system's own reason to refuse this file, if it has one.
   */
  async install(app, objection = null) {
    const reason = this.nextRefusal ?? objection;
    this.nextRefusal = null;
    if (reason) {
      this.#journal.add('InstallRefused', {appId: SHOP, reason});
      return reason;
    }
    this.#journal.add('Installed', {appId: SHOP, build: app.build});
    await this.#hub.mobile('installApp', {app: `kobiton-store:v${app.build}`});
    this.installed = app;
    return null;
  }

  async uninstall(appId) {
    this.#journal.add('Uninstalled', {appId});
    if (this.isInstalled(appId)) {
      await this.#hub.mobile('removeApp', {appId});
      this.installed = null;
    }
  }

  async erase(appId) {
    this.#journal.add('Erased', {appId});
    if (this.isInstalled(appId)) {
      await this.#hub.mobile('clearApp', {appId});
    }
  }

  /** Starts an app or brings it to the front, and says whether there is such an app. */
  async launch(appId) {
    if (!this.isInstalled(appId)) {
      return false;
    }
    this.#journal.add('Launched', {appId});
    await this.#hub.mobile('activateApp', {appId});
    return true;
  }

  /** Says whether the app was running. */
  async stop(appId) {
    this.#journal.add('Stopped', {appId});
    return (await this.isRunning(appId)) && this.#hub.mobile('terminateApp', {appId});
  }

  /** Follows a link, in the given app if there is one. Throws if nothing can open it. */
  async open(url, appId) {
    this.#journal.add('LinkOpened', {url, appId: appId ?? ''});
    // The sandbox takes any app's id for the shop's, and cannot tell that the shop is uninstalled.
    if (!this.isInstalled(appId ?? SHOP) && (appId || !url.startsWith('tel:'))) {
      throw new DeviceError(500, 'unknown error', `No installed app can open ${url}`);
    }
    await this.#hub.mobile('deepLink', {url, package: appId});
  }

  /** Leaves build 1 installed, stopped and without data. */
  async reset() {
    this.nextRefusal = null;
    await this.uninstall(SHOP);
    await this.install({build: 1, version: 1});
  }
}
