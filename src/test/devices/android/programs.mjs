// The programs of the device's shell, by the words that their command lines start with.
import {randomUUID} from 'node:crypto';
import {SHOP} from '../apps.mjs';
import {activityManager} from './activities.mjs';
import {sandboxShell} from './files.mjs';
import {Exit, lines} from './terminal.mjs';

/** Installed, so that a driver can erase it. It does not run. */
const CHROME = 'com.android.chrome';

const IN_THE_SANDBOX = [
  'getprop',
  'settings get',
  'pm list users',
  'dumpsys gfxinfo',
  'dumpsys activity recents',
  'find',
  'stat',
  'ls',
  'base64',
];

/** A driver sends these to prepare a phone, and nothing in the sandbox depends on them. */
const WITHOUT_EFFECT = ['settings put', 'settings delete', 'appops set', 'mkdir'];

export function programs(device) {
  const {hub} = device;
  const inSandbox = (name) => (args) => sandboxShell(hub, [...name.split(' '), ...args]);
  return {
    ...Object.fromEntries(IN_THE_SANDBOX.map((name) => [name, inSandbox(name)])),
    ...Object.fromEntries(WITHOUT_EFFECT.map((name) => [name, () => ''])),
    ...activityManager(device),
    ...packageManager(device),
    ...systemState(device),
    ...fileTools(device),
    ...device.settings.programs(device),
    echo: (args) => lines(args.join(' ')),
    async 'input keyevent'([keycode]) {
      await hub.mobile('pressKey', {keycode: Number(keycode)});
    },
  };
}

function packageManager({hub, apps, settings}) {
  const isInstalled = (appId) => apps.isInstalled(appId) || appId === CHROME;

  async function list(args) {
    const listed = await sandboxShell(hub, ['pm', 'list', 'packages', ...args]);
    const names = [...listed.matchAll(/^package:(\S+)/gm)].map((match) => match[1]);
    const version = (name) => (name === SHOP ? apps.installed.version : 1);
    const detail = (name) =>
      args.includes('--show-versioncode') ? ` versionCode:${version(name)}` : '';
    return lines(
      ...[...names, ...(args.includes('-3') ? [] : [CHROME])]
        .filter((name) => name !== SHOP || isInstalled(name))
        .map((name) => `package:${name}${detail(name)}`),
    );
  }

  return {
    'pm list packages': list,
    'cmd package list packages': list,
    'cmd package resolve-activity': (args) =>
      lines(isInstalled(args.at(-1)) ? `${args.at(-1)}/.MainActivity` : 'No activity found'),
    async 'pm clear'(args) {
      if (!isInstalled(args.at(-1))) {
        throw new Exit('Failed');
      }
      await apps.erase(args.at(-1));
      return lines('Success');
    },
    'dumpsys package'([appId]) {
      if (!isInstalled(appId)) {
        return lines(`Unable to find package: ${appId}`);
      }
      const version = appId === SHOP ? apps.installed.version : 1;
      return lines(
        'Packages:',
        `  Package [${appId}] (5f3a1c2):`,
        `    versionCode=${version} minSdk=26 targetSdk=34`,
        `    versionName=${version}.0`,
        ...(appId === SHOP ? settings.permissionLines() : []),
      );
    },
  };
}

function systemState({hub, apps, server}) {
  async function processes() {
    const shop = (await apps.isRunning(SHOP)) ? [{pid: 4242, name: SHOP}] : [];
    return server.isRunning() ? [...shop, {pid: 4343, name: server.appId}] : shop;
  }

  return {
    ps: async () =>
      lines(
        'USER PID PPID VSZ RSS WCHAN ADDR S NAME',
        ...(await processes()).map(({pid, name}) => `u0_a190 ${pid} 1 0 0 0 0 S ${name}`),
      ),
    'dumpsys activity processes': async () =>
      lines(
        ...(await processes()).map(
          ({pid, name}) => `  *APP* UID 10190 ProcessRecord{7be41d0 ${pid}:${name}/u0a190}`,
        ),
      ),
    // Appium's helper app, which sets the location, is always up. Nothing else has a service.
    'dumpsys activity services': ([name]) =>
      lines(name === 'io.appium.settings' ? '    isForeground=true' : '  (nothing)'),
    'dumpsys power': () => lines('  mWakefulness=Awake'),
    async 'dumpsys input_method'() {
      const shown = await hub.mobile('isKeyboardShown');
      return lines(`  mInputShown=${shown}`, `  mIsInputViewShown=${shown}`);
    },
    async 'dumpsys window'() {
      const appId = await hub.mobile('getCurrentPackage');
      const component = `${appId}/${await hub.mobile('getCurrentActivity')}`;
      return lines(
        `  mCurrentFocus=Window{2c9e7a1 u0 ${component}}`,
        `  mFocusedApp=ActivityRecord{91d04b6 u0 ${component} t12}`,
        '  mShowingLockscreen=false mDreamingLockscreen=false',
      );
    },
    // Web views announce themselves here, and the phone has none.
    'cat /proc/net/unix': () => lines('Num RefCount Protocol Flags Type St Inode Path'),
  };
}

function fileTools({hub, apps, files}) {
  return {
    async 'run-as'([appId, ...command]) {
      const [first, second] = command.slice(1).filter((word) => !word.startsWith('-'));
      if (appId === SHOP && !apps.isInstalled(appId)) {
        throw new Exit(`run-as: unknown package: ${appId}`);
      }
      switch (command[0]) {
        case 'cat':
          return files.readAs(appId, first);
        case 'cp':
          return files.write(second, await files.readAs(appId, first));
        case 'chmod':
          await sandboxShell(hub, ['run-as', appId, 'ls', second]);
          return '';
        default:
          return sandboxShell(hub, ['run-as', appId, ...command]);
      }
    },
    '[ -e'([name]) {
      if (!files.written(name)) {
        throw new Exit('');
      }
    },
    cat: (names) => files.written(names[0]) ?? sandboxShell(hub, ['cat', ...names]),
    mktemp: ([template]) => lines(template.replace(/X+$/, randomUUID().slice(0, 6))),
    rm: (names) => names.forEach((name) => files.remove(name)),
  };
}
