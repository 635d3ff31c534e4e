// A connection to the iPhone. Most of its services speak in property lists, each after its length.
import {createRequire} from 'node:module';
import path from 'node:path';
import tls from 'node:tls';

// The fakes install no packages: this one comes with Appium.
const fromAppium = createRequire(path.join(process.env.APPIUM_HOME, 'package.json'));
const {plist} = fromAppium('@appium/support');

export const decode = (bytes) => plist.parsePlist(bytes);
export const encode = (value) => Buffer.from(plist.createPlist(value));

/** Thrown by a read when the other side has gone, which is how every conversation ends. */
export class Closed extends Error {}

export class Channel {
  #socket;
  #unread = Buffer.alloc(0);
  #closed = false;
  #wake = () => {};

  constructor(socket) {
    this.#attach(socket);
  }

  async read(length) {
    while (this.#unread.length < length) {
      if (this.#closed) {
        throw new Closed();
      }
      await new Promise((resolve) => (this.#wake = resolve));
    }
    const bytes = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length);
    return bytes;
  }

  write(...chunks) {
    this.#socket.write(Buffer.concat(chunks));
  }

  async receive() {
    const length = (await this.read(4)).readUInt32BE();
    return decode(await this.read(length));
  }

  send(message) {
    // In XML, bytes would reach the driver as another type than a real phone gives it.
    const body = plist.createBinaryPlist(message);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    this.write(length, body);
  }

  /** Stays silent until the other side has gone. */
  ended() {
    return this.read(Infinity);
  }

  /** Goes on in TLS, as the server. */
  secure(identity) {
    this.#socket.removeAllListeners('data');
    const secureContext = tls.createSecureContext(identity);
    this.#attach(new tls.TLSSocket(this.#socket, {isServer: true, secureContext}));
  }

  #attach(socket) {
    this.#socket = socket;
    socket.on('error', () => socket.destroy());
    socket.on('data', (bytes) => {
      this.#unread = Buffer.concat([this.#unread, bytes]);
      this.#wake();
    });
    socket.on('close', () => {
      this.#closed = true;
      this.#wake();
    });
  }
}
