// One page of a headless Chromium, driven with the DevTools protocol through a pipe.
import {spawn} from 'node:child_process';
import {EventEmitter} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

// fence.mjs holds only Node, so Chromium has a fence of its own: it can resolve only loopback.
const FLAGS = [
  '--remote-debugging-pipe',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--no-pings',
  '--disable-breakpad',
  '--disable-features=MediaRouter,NetworkTimeServiceQuerying',
];

/** Emits the page's events by their names, such as `Page.loadEventFired`. */
export class Chromium extends EventEmitter {
  #process;
  #waiting = new Map();
  #lastId = 0;
  #sessionId;

  /** `command` is the program and the flags that make it headless. */
  static async launch(command) {
    const chromium = new Chromium(command);
    const {targetId} = await chromium.send('Target.createTarget', {url: 'about:blank'});
    const attached = await chromium.send('Target.attachToTarget', {targetId, flatten: true});
    chromium.#sessionId = attached.sessionId;
    await chromium.send('Page.enable');
    return chromium;
  }

  constructor([program, ...flags]) {
    super();
    const profile = fs.mkdtempSync(path.join(process.env.BED_FOLDER, 'chromium-'));
    // Chromium reads commands from descriptor 3, writes to 4, and exits when they close.
    this.#process = spawn(program, [...flags, ...FLAGS, `--user-data-dir=${profile}`], {
      stdio: ['ignore', 'ignore', 'inherit', 'pipe', 'pipe'],
      env: {
        ...process.env,
        DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      },
    });
    let unread = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
    this.#process.on('exit', (status) => {
      for (const {reject} of this.#waiting.values()) {
        reject(new Error(`Chromium exited with status ${status}`));
      }
    });
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    const message = JSON.stringify({id, method, params, sessionId: this.#sessionId});
    this.#process.stdio[3].write(`${message}\0`);
    return new Promise((resolve, reject) => this.#waiting.set(id, {resolve, reject}));
  }

  #receive({id, result, error, method, params}) {
    if (method) {
      this.emit(method, params);
      return;
    }
    const {resolve, reject} = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) {
      reject(new Error(error.message));
    } else {
      resolve(result);
    }
  }
}
