// The phone's files: the sandbox's, and those that a driver leaves for its own use.
import fs from 'node:fs';
import path from 'node:path';
import {unzip} from '../zip.mjs';
import {quote} from './syntax.mjs';
import {Exit, lines} from './terminal.mjs';

/** Runs a command in the sandbox's own shell, which has the files, the packages and the frames. */
export async function sandboxShell(hub, [command, ...args]) {
  try {
    return await hub.mobile('shell', {command, args: args.map(quote)});
  } catch (error) {
    throw new Exit(error.message.replace(/^.*StdErr: /s, ''));
  }
}

export class Files {
  #hub;
  #written = new Map();

  constructor(hub) {
    this.#hub = hub;
  }

  write(name, bytes) {
    this.#written.set(name, bytes);
  }

  written(name) {
    return this.#written.get(name);
  }

  remove(name) {
    this.#written.delete(name);
  }

  reset() {
    this.#written.clear();
  }

  /** Reads a file as the app does. */
  async readAs(appId, name) {
    return Buffer.from(await sandboxShell(this.#hub, ['run-as', appId, 'base64', name]), 'base64');
  }

  /** `adb pull`: a file becomes `local`, and a folder goes into it. */
  async pull(remote, local) {
    try {
      if (fs.statSync(local, {throwIfNoEntry: false})?.isDirectory()) {
        await this.#pullFolder(remote, local);
      } else {
        fs.writeFileSync(local, this.written(remote) ?? (await this.#fetch('pullFile', remote)));
      }
    } catch (error) {
      const reason = error.message.replace(/^.*: /, '');
      throw new Exit(`adb: error: failed to stat remote object '${remote}': ${reason}`);
    }
    return lines(`${remote}: pulled`);
  }

  async #pullFolder(remote, local) {
    for (const [name, bytes] of unzip(await this.#fetch('pullFolder', remote))) {
      if (name.endsWith('/')) {
        fs.mkdirSync(path.join(local, name), {recursive: true});
      } else {
        fs.writeFileSync(path.join(local, name), bytes);
      }
    }
  }

  async #fetch(command, remotePath) {
    return Buffer.from(await this.#hub.mobile(command, {remotePath}), 'base64');
  }
}
