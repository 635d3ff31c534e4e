// The routes that the UiAutomator2 server and WebDriverAgent have in common.

const SAME_AS_THE_HUBS = [
  'GET /source',
  'GET /screenshot',
  'GET /orientation',
  'POST /orientation',
  'POST /actions',
  'GET /alert/text',
  'GET /element/active',
  'GET /element/:id/(text|name|rect|displayed|enabled|selected)',
  'GET /element/:id/attribute/:name',
  'POST /element/:id/(click|clear|value)',
];

export function screenRoutes(hub, settings) {
  const forward = ({method, path, body}) => hub.send(method, path, body);
  return {
    ...Object.fromEntries(SAME_AS_THE_HUBS.map((route) => [route, forward])),
    'GET /appium/settings': () => hub.get('/appium/settings'),
    'POST /appium/settings': ({body}) => settings.update(body.settings),
  };
}

/** A server's settings, which last as long as its session. */
export class Settings {
  #hub;
  #journal;
  #defaults;

  constructor(hub, journal, defaults) {
    this.#hub = hub;
    this.#journal = journal;
    this.#defaults = defaults;
  }

  /** The sandbox also plays Kobiton, whose settings mean nothing to a device's own server. */
  update(changes) {
    this.#journal.add('SettingsReceived', {settings: changes});
    const own = Object.entries(changes).filter(([name]) => !name.startsWith('kobiton:'));
    return this.#hub.post('/appium/settings', {settings: Object.fromEntries(own)});
  }

  reset() {
    return this.#hub.post('/appium/settings', {settings: this.#defaults});
  }
}
