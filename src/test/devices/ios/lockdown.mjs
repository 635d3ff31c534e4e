// lockdownd, the iPhone's front door: it tells a paired host about the phone, and starts services.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const LOCKDOWN_PORT = 62078;
const FIRST_SERVICE_PORT = 49152;

/** A throwaway key and certificate, which both sides of the pairing use. */
function newIdentity() {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) =>
    path.join(process.env.BED_FOLDER, name),
  );
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bed';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], {stdio: 'pipe'});
  return {key: fs.readFileSync(key), cert: fs.readFileSync(cert)};
}

export class Lockdown {
  #identity = newIdentity();
  #journal;
  #services;
  #values;

  pairRecord = {
    HostID: 'bed-host',
    SystemBUID: 'bed-system',
    HostPrivateKey: this.#identity.key,
    HostCertificate: this.#identity.cert,
  };

  /** `services` has, by name, functions that each serve one connection. */
  constructor({udid, journal}, services) {
    this.#journal = journal;
    this.#services = services;
    this.#values = {
      DeviceClass: 'iPhone',
      DeviceName: 'iPhone 14',
      ProductType: 'iPhone14,7',
      ProductVersion: '17.5',
      UniqueDeviceID: udid,
    };
  }

  /** What serves a port of the phone, if anything does. */
  serviceAt(port) {
    return port === LOCKDOWN_PORT
      ? (channel) => this.#serve(channel)
      : Object.values(this.#services)[port - FIRST_SERVICE_PORT];
  }

  async #serve(channel) {
    for (;;) {
      const request = await channel.receive();
      channel.send({Request: request.Request, ...this.#answer(request)});
      if (request.Request === 'StartSession') {
        channel.secure(this.#identity);
      }
    }
  }

  #answer({Request, Key, Service}) {
    const index = Object.keys(this.#services).indexOf(Service);
    if (Request === 'QueryType') {
      return {Type: 'com.apple.mobile.lockdown'};
    }
    if (Request === 'StartSession') {
      return {SessionID: 'bed-session', EnableSessionSSL: true};
    }
    if (Request === 'GetValue' && (!Key || Key in this.#values)) {
      return {Value: Key ? this.#values[Key] : this.#values};
    }
    if (Request === 'StartService' && index >= 0) {
      return {Service, Port: FIRST_SERVICE_PORT + index, EnableServiceSSL: false};
    }
    this.#journal.unanswered(`lockdown ${Request} ${Service ?? Key ?? ''}`);
    return {Error: Service ? 'InvalidService' : 'MissingValue'};
  }
}
