// Loaded ahead of Appium and of the fake device, to keep both inside the bed.
//
// Drivers listen on every interface, and look for the machine's own adb and usbmuxd, some of which
// are on loopback too. So a process may connect only to the ports in BED_PORTS, to those that a
// process of the bed has opened and to sockets in BED_FOLDER, and whatever it listens on is moved
// to loopback. Both go into network.jsonl there, with the address that was asked for.
import dgram from 'node:dgram';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';

const LOOPBACK = '127.0.0.1';
const folder = process.env.BED_FOLDER;
const ports = process.env.BED_PORTS.split(',').map(Number);

function report(event, address) {
  fs.appendFileSync(path.join(folder, 'network.jsonl'), `${JSON.stringify({event, address})}\n`);
}

function refuse(address) {
  report('refused', address);
  return Object.assign(new Error(`The test bed refuses ${address}`), {code: 'ECONNREFUSED'});
}

function isOfTheBed(port) {
  const file = path.join(folder, 'network.jsonl');
  const bound = `"event":"bound","address":"${LOOPBACK}:${port}"`;
  return ports.includes(port) || (fs.existsSync(file) && fs.readFileSync(file).includes(bound));
}

function isInFolder(socketPath) {
  return path.resolve(socketPath).startsWith(folder + path.sep);
}

/** Node takes an options object, a socket's path, or a port and a host. */
function optionsOf([first, second]) {
  if (typeof first === 'object' && first !== null) {
    return first;
  }
  if (typeof first === 'string' && Number.isNaN(Number(first))) {
    return {path: first};
  }
  return {port: Number(first) || 0, host: typeof second === 'string' ? second : undefined};
}

function callbacksOf(args) {
  return args.filter((arg) => typeof arg === 'function');
}

const {connect} = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  // net.connect() hands its arguments on as one array.
  const args = Array.isArray(given[0]) ? given[0] : given;
  const options = optionsOf(args);
  const host = options.host ?? 'localhost';
  const allowed = options.path
    ? isInFolder(options.path)
    : [LOOPBACK, 'localhost'].includes(host) && isOfTheBed(Number(options.port));
  if (allowed) {
    return connect.call(this, {...options, host: LOOPBACK}, ...callbacksOf(args));
  }
  const error = refuse(options.path || `${host}:${options.port}`);
  // Writes wait while a socket connects, so the caller hears of the refusal and of nothing else.
  this.connecting = true;
  setImmediate(() => this.destroy(error));
  return this;
};

const {listen} = net.Server.prototype;
net.Server.prototype.listen = function (...args) {
  const {path: socketPath, port = 0, host} = optionsOf(args);
  if (socketPath && !isInFolder(socketPath)) {
    throw refuse(socketPath);
  }
  this.once('listening', () => {
    const bound = this.address();
    report('asked', socketPath ?? host ?? 'every interface');
    report('bound', socketPath ?? `${bound.address}:${bound.port}`);
  });
  const options = socketPath ? {path: socketPath} : {port, host: LOOPBACK};
  return listen.call(this, options, ...callbacksOf(args));
};

// A UDP socket binds before it sends, and nothing in the bed needs one.
dgram.Socket.prototype.bind = function () {
  throw refuse('a UDP socket');
};
