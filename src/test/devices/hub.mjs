// One session on the sandbox's hub. Its phone is the phone behind the fake device.
import http from 'node:http';
import {once} from 'node:events';
import {DeviceError} from './http.mjs';

async function send(method, url, body) {
  const request = http.request(url, {
    method,
    agent: false,
    headers: {'content-type': 'application/json'},
  });
  request.end(method === 'POST' ? JSON.stringify(body ?? {}) : undefined);
  const [response] = await once(request, 'response');
  const {value} = JSON.parse(Buffer.concat(await response.toArray()).toString());
  if (response.statusCode !== 200) {
    throw new DeviceError(response.statusCode, value.error, value.message);
  }
  return value;
}

/** The commands after which the app may have logged something. */
const INPUT = /\/(click|value|actions) |activateApp|deepLink/;

export class Hub {
  afterInput = async () => {};

  #session;
  #journal;

  static async open(sandboxUrl, udid, journal) {
    // A timeout of 0 asks for the longest that the sandbox allows.
    const alwaysMatch = {'appium:udid': udid, 'appium:newCommandTimeout': 0};
    const {sessionId} = await send('POST', `${sandboxUrl}/session`, {capabilities: {alwaysMatch}});
    return new Hub(`${sandboxUrl}/session/${sessionId}`, journal);
  }

  constructor(session, journal) {
    this.#session = session;
    this.#journal = journal;
  }

  async send(method, path, body) {
    try {
      const value = await send(method, this.#session + path, body);
      if (INPUT.test(`${path} ${body?.script}`)) {
        await this.afterInput();
      }
      return value;
    } catch (error) {
      const unknown = ['unknown command', 'unknown method'].includes(error.code);
      if (unknown || error.message.includes('the simulated shell')) {
        throw this.#journal.unanswered(`${method} ${path} (${error.message})`);
      }
      throw error;
    }
  }

  get(path) {
    return this.send('GET', path);
  }

  post(path, body) {
    return this.send('POST', path, body);
  }

  mobile(name, args = {}) {
    return this.post('/execute/sync', {script: `mobile: ${name}`, args: [args]});
  }
}
