// The iPhone's two file services: its media folder, where a driver puts an app to install, and
// house_arrest, which opens the documents of an app.
import {unzip} from '../zip.mjs';
import {FOLDER, serveAfc} from './afc.mjs';

export class FileServices {
  #phone;
  #media = new Map();

  constructor(phone) {
    this.#phone = phone;
  }

  uploaded(name) {
    return this.#media.get(name) ?? Buffer.alloc(0);
  }

  reset() {
    this.#media = new Map([['/', FOLDER]]);
  }

  serveMedia(channel) {
    return serveAfc(channel, this.#media, this.#phone.journal);
  }

  /** The documents are a copy, so what a driver writes there goes with its connection. */
  async serveDocuments(channel) {
    const {hub, apps, journal} = this.#phone;
    const {Command, Identifier} = await channel.receive();
    if (!apps.isInstalled(Identifier)) {
      return channel.send({Error: 'ApplicationLookupFailed'});
    }
    if (Command !== 'VendDocuments') {
      return channel.send({Error: 'InstallationLookupFailed'});
    }
    const archive = await hub.mobile('pullFolder', {remotePath: `@${Identifier}:documents/`});
    const entries = [...unzip(Buffer.from(archive, 'base64'))].map(([name, bytes]) =>
      name.endsWith('/') ? [`/${name.slice(0, -1)}`, FOLDER] : [`/${name}`, bytes],
    );
    channel.send({Status: 'Complete'});
    return serveAfc(channel, new Map(entries), journal);
  }
}
