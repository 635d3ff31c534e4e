// Android's settings, permissions, clipboard and screen recorder, as programs of its shell.
import {SHOP} from '../apps.mjs';
import {Exit, lines} from './terminal.mjs';

const REQUESTED = ['CAMERA', 'ACCESS_COARSE_LOCATION', 'ACCESS_FINE_LOCATION'].map(
  (name) => `android.permission.${name}`,
);

export class SystemSettings {
  constructor() {
    this.reset();
  }

  reset() {
    this.night = 'auto';
    this.global = {wifi_on: 1, mobile_data: 0, airplane_mode_on: 0};
    this.granted = new Set();
    this.clipboard = '';
    this.locale = 'en-US';
  }

  /** What a test may look at. */
  toJSON() {
    const clipboard = Buffer.from(this.clipboard, 'base64').toString();
    return {...this, granted: [...this.granted], clipboard};
  }

  /** The part of `dumpsys package` about the shop's permissions. */
  permissionLines() {
    return [
      '    requested permissions:',
      ...REQUESTED.map((name) => `      ${name}`),
      '    User 0: installed=true',
      '      runtime permissions:',
      ...REQUESTED.map((name) => `        ${name}: granted=${this.granted.has(name)}`),
    ];
  }

  /** The data with which Appium's helper app answers a broadcast; undefined for another's. */
  receive({action, extras}) {
    if (action === 'io.appium.settings.locale') {
      this.locale = [extras.lang, extras.script, extras.country].filter(Boolean).join('-');
    }
    const answers = {'clipboard.get': this.clipboard, locale: '', scan_media: ''};
    return answers[action?.replace('io.appium.settings.', '')];
  }

  programs({apps, files}) {
    const turn = (name) => (args) => {
      this.global[name] = Number(args[0].startsWith('enable'));
    };
    const reads = Object.keys(this.global).map((name) => [
      `settings get global ${name}`,
      () => lines(this.global[name]),
    ]);
    const requireRequested = (appId, name) => {
      if (appId !== SHOP || !REQUESTED.includes(name)) {
        throw new Exit(`java.lang.SecurityException: ${appId} has not requested permission ${name}`);
      }
    };
    return {
      ...Object.fromEntries(reads),
      'cmd -w wifi set-wifi-enabled': turn('wifi_on'),
      'cmd phone data': turn('mobile_data'),
      'cmd connectivity airplane-mode': turn('airplane_mode_on'),
      'cmd uimode night': ([mode]) => lines(`Night mode: ${(this.night = mode ?? this.night)}`),
      'getprop persist.sys.locale': () => lines(this.locale),
      'pm grant': ([appId, name]) => {
        requireRequested(appId, name);
        this.granted.add(name);
      },
      'pm revoke': async ([appId, name]) => {
        requireRequested(appId, name);
        if (this.granted.delete(name)) {
          await apps.stop(appId);
        }
      },
      // The driver reads the clipboard through a keyboard of its own.
      ime: () => '',
      'settings get secure default_input_method': () => lines('io.appium.settings/.AppiumIME'),
      // The recording holds the command line that made it.
      async screenrecord(args, terminal) {
        files.write(args.at(-1), Buffer.from(`screenrecord ${args.slice(0, -1).join(' ')}`));
        await terminal.closed;
      },
    };
  }
}
