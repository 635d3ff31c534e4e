// The SDK's adb and aapt2. The script sdk/platform-tools/adb brings each call here.
import fs from 'node:fs';
import net from 'node:net';
import {readAppFile, SHOP} from '../apps.mjs';
import {Exit, lines, runProgram} from './terminal.mjs';

export function toolServer(device) {
  const tools = {adb: adb(device), aapt2: aapt2(device)};
  return net.createServer({noDelay: true}, (socket) => {
    const send = (kind, value) => socket.write(`${kind}\0${`${value}`.replaceAll('\0', '')}\0`);
    const terminal = {
      out: (text) => send('out', text),
      err: (text) => send('err', text),
      closed: new Promise((resolve) => socket.once('close', resolve)),
    };
    let received = '';
    socket.setEncoding('utf8');
    socket.on('error', () => socket.destroy());
    socket.on('data', async (text) => {
      received += text;
      const [count, ...words] = received.split('\0').slice(0, -1);
      if (words.length === Number(count)) {
        send('exit', await runProgram(tools[words[0]], words.slice(1), terminal));
        socket.end();
      }
    });
  });
}

function aapt2({journal}) {
  return (args) => {
    if (args[0] !== 'dump' || args[1] !== 'badging') {
      throw journal.unanswered(`aapt2 ${args.join(' ')}`);
    }
    const app = readAppFile(fs.readFileSync(args[2]));
    if (!app) {
      throw new Exit(`${args[2]}: error: could not identify format of APK.`);
    }
    return lines(
      `package: name='${SHOP}' versionCode='${app.version}' versionName='${app.version}.0'`,
      "sdkVersion:'26'",
      "targetSdkVersion:'34'",
      `launchable-activity: name='${SHOP}.MainActivity'  label='' icon=''`,
    );
  };
}

function adb({udid, apps, journal, log, server, files, shell}) {
  const commands = {
    'start-server': () => '',
    'wait-for-device': () => '',
    version: () => lines('Android Debug Bridge version 1.0.41', 'Version 35.0.2-12147458'),
    features: () => lines('shell_v2', 'cmd'),
    devices: () => lines('List of devices attached', `${udid}\tdevice`, ''),
    pull: ([remote, local]) => files.pull(remote, local),
    push: ([local, remote]) => files.write(remote, fs.readFileSync(local)),

    // adb quotes nothing: it joins its arguments, and the device's sh splits the line anew.
    async shell(args, terminal) {
      const status = await shell.run(args.join(' '), terminal);
      if (status !== 0) {
        throw new Exit('', status);
      }
    },

    async logcat(args, terminal) {
      terminal.out(lines('--------- beginning of main', ...log.remembered()));
      await log.follow((fresh) => terminal.out(lines(...fresh)), terminal.closed);
    },

    async forward(args) {
      const port = Number(args.find((arg) => arg.startsWith('tcp:'))?.slice('tcp:'.length));
      if (args.includes('--list')) {
        return lines(...server.forwardedPorts().map((from) => `${udid} tcp:${from} tcp:6790`));
      }
      if (args.includes('--remove')) {
        return server.removeForward(port);
      }
      if (args.at(-1) !== 'tcp:6790') {
        throw journal.unanswered(`adb forward ${args.join(' ')}`);
      }
      return server.forward(port);
    },

    async install(args) {
      const file = args.at(-1);
      const app = readAppFile(fs.readFileSync(file));
      const reason = await apps.install(app, objectionTo(app, args));
      if (reason) {
        throw new Exit(`adb: failed to install ${file}: Failure [${reason}]`);
      }
      return lines('Performing Streamed Install', 'Success');
    },

    async uninstall(args) {
      if (args.length > 1) {
        throw journal.unanswered(`adb uninstall ${args.join(' ')}`);
      }
      if (!apps.isInstalled(args[0])) {
        throw new Exit('Failure [DELETE_FAILED_INTERNAL_ERROR]');
      }
      await apps.uninstall(args[0]);
      return lines('Success');
    },
  };

  function objectionTo(app, flags) {
    if (!app) {
      return 'INSTALL_PARSE_FAILED_NOT_APK';
    }
    const older = apps.installed && app.version < apps.installed.version;
    return older && !flags.includes('-d') ? 'INSTALL_FAILED_VERSION_DOWNGRADE' : null;
  }

  return (words, terminal) => {
    let first = 0;
    // These choose adb's own server and the device.
    while (['-P', '-H', '-s'].includes(words[first])) {
      first += 2;
    }
    const [name, ...args] = words.slice(first);
    if (!Object.hasOwn(commands, name)) {
      throw journal.unanswered(`adb ${words.slice(first).join(' ')}`);
    }
    return commands[name](args, terminal);
  };
}
