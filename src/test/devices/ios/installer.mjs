// installation_proxy, which lists, installs and removes apps, and the notification that follows.
import {readAppFile, SHOP} from '../apps.mjs';

const APP_INSTALLED = 'com.apple.mobile.application_installed';
const COMPLETE = {Status: 'Complete'};

export class Installer {
  #phone;
  #files;
  #observers = new Set();

  constructor(phone, files) {
    this.#phone = phone;
    this.#files = files;
  }

  async serve(channel) {
    for (;;) {
      for (const message of await this.#answer(await channel.receive())) {
        channel.send(message);
      }
    }
  }

  async serveNotifications(channel) {
    try {
      for (;;) {
        const {Command, Name} = await channel.receive();
        if (Command === 'ObserveNotification' && Name === APP_INSTALLED) {
          this.#observers.add(channel);
        }
      }
    } finally {
      this.#observers.delete(channel);
    }
  }

  async #answer({Command, ClientOptions = {}, PackagePath, ApplicationIdentifier}) {
    switch (Command) {
      case 'Lookup':
        return [{LookupResult: await this.#list(ClientOptions), ...COMPLETE}];
      case 'Browse': {
        const CurrentList = Object.values(await this.#list(ClientOptions));
        return [{Status: 'BrowsingApplications', CurrentList}, COMPLETE];
      }
      case 'Install':
      case 'Upgrade':
        return [await this.#install(PackagePath)];
      case 'Uninstall':
        await this.#phone.apps.uninstall(ApplicationIdentifier);
        return [COMPLETE];
      default:
        this.#phone.journal.unanswered(`installation_proxy ${Command}`);
        return [{Error: 'UnknownCommand'}];
    }
  }

  async #list({ApplicationType = 'Any', BundleIDs}) {
    const {hub, apps} = this.#phone;
    const listed = {};
    for (const applicationType of ApplicationType === 'Any'
      ? ['User', 'System']
      : [ApplicationType]) {
      Object.assign(listed, await hub.mobile('listApps', {applicationType}));
    }
    if (!apps.installed) {
      delete listed[SHOP];
    } else if (listed[SHOP]) {
      listed[SHOP].CFBundleVersion = String(apps.installed.version);
    }
    return Object.fromEntries(
      Object.entries(listed).filter(([id]) => BundleIDs?.includes(id) ?? true),
    );
  }

  async #install(packagePath) {
    const app = readAppFile(this.#files.uploaded(packagePath));
    const reason = await this.#phone.apps.install(app, app ? null : 'PackageInspectionFailed');
    if (reason) {
      return {Error: reason, ErrorDescription: `Failed to install ${packagePath}`};
    }
    for (const observer of this.#observers) {
      observer.send({Command: 'RelayNotification', Name: APP_INSTALLED});
    }
    return COMPLETE;
  }
}
