// What reached the device. Each type of entry is a record of DeviceEvent.java.
import {DeviceError} from './http.mjs';

export class Journal {
  entries = [];

  add(type, fields) {
    this.entries.push({type, ...fields});
  }

  /** Notes a request that the fake does not know, and returns the error to answer it with. */
  unanswered(request) {
    this.add('Unanswered', {request});
    return new DeviceError(404, 'unknown command', `The fake device does not know: ${request}`);
  }

  clear() {
    this.entries = [];
  }
}
