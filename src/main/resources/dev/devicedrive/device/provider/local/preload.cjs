// Loaded ahead of the Appium that device-drive starts, from the folder of its device's claim.
const channels = require('node:diagnostics_channel');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');

// Appium's --address covers only its own port. Its drivers open more on every interface, such as
// those that lead to an iPhone's WebDriverAgent and to its screen, and have no setting for that.
const {listen} = net.Server.prototype;
net.Server.prototype.listen = function (...args) {
  const [first] = args;
  const isPort = typeof first !== 'object' && (typeof first !== 'string' || /^\d+$/.test(first));
  const options = isPort || first === null ? {port: Number(first) || 0} : first;
  if (typeof options !== 'object' || !('port' in options)) {
    return listen.apply(this, args);
  }
  const callbacks = args.filter((arg) => typeof arg === 'function');
  return listen.call(this, {...options, host: '127.0.0.1'}, ...callbacks);
};

// An Appium whose server is gone waits for another to take its session up, and exits once the
// session has timed out.
let timer;

function claim() {
  try {
    return JSON.parse(fs.readFileSync(path.join(__dirname, 'claim.json'), 'utf8'));
  } catch {
    return {};
  }
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function watch() {
  clearTimeout(timer);
  const idleSeconds = claim().running?.idleSeconds;
  if (idleSeconds > 0) {
    const exitIfAlone = () =>
      isRunning(claim().server?.pid) ? watch() : process.kill(process.pid, 'SIGTERM');
    timer = setTimeout(exitIfAlone, Math.min(idleSeconds * 1000, 2 ** 31 - 1)).unref();
  }
}

channels.subscribe('http.server.request.start', watch);
