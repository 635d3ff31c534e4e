// The UiAutomator2 server. It lives as long as `am instrument`, behind a port that adb forwards.
import {randomUUID} from 'node:crypto';
import {EventEmitter, once} from 'node:events';
import {ELEMENT_KEY, jsonServer, listen, router} from '../http.mjs';
import {screenRoutes, Settings} from '../screen.mjs';
import {Exit, lines} from './terminal.mjs';

const DEFAULT_SETTINGS = {waitForIdleTimeout: 10_000, snapshotMaxDepth: 70};
const START_LIMIT_MS = 5000;

export class UiAutomator2 {
  appId = 'io.appium.uiautomator2.server';

  #journal;
  #route;
  #forwards = new Map();
  #events = new EventEmitter();
  #instrumentation = null;
  #sessionId = null;

  constructor({hub, journal}, system) {
    const settings = new Settings(hub, journal, DEFAULT_SETTINGS);
    this.#journal = journal;
    this.#route = router(
      {
        'GET /status': () => ({ready: true}),
        'GET /sessions': () => (this.#sessionId ? [{id: this.#sessionId}] : []),
        'POST /session': async ({body}) => {
          await settings.reset();
          this.#sessionId = randomUUID();
          return {sessionId: this.#sessionId, capabilities: body.capabilities};
        },
        'DELETE /': () => this.#stop('OK (1 test)'),
        ...screenRoutes(hub, settings),
        ...androidRoutes(hub, system),
      },
      ({method, path}) => {
        throw journal.unanswered(`${method} ${path}`);
      },
    );
  }

  isRunning() {
    return this.#instrumentation !== null;
  }

  /** `am instrument`: serves until it is stopped or its caller has gone; returns its output. */
  async run(callerGone) {
    this.crash();
    const output = await new Promise((finish) => {
      const instrumentation = {finish};
      this.#instrumentation = instrumentation;
      this.#events.emit('started');
      callerGone.then(() => this.#instrumentation === instrumentation && this.crash());
    });
    return lines(output);
  }

  crash() {
    this.#stop('INSTRUMENTATION_RESULT: shortMsg=Process crashed.\nINSTRUMENTATION_CODE: 0');
  }

  forwardedPorts() {
    return [...this.#forwards.keys()];
  }

  async forward(port) {
    if (this.#forwards.has(port)) {
      throw new Exit('adb: error: cannot rebind existing socket');
    }
    const server = jsonServer(
      (request) => this.#answer(request),
      () => this.#sessionId,
    );
    await listen(server, port);
    this.#forwards.set(port, server);
  }

  removeForward(port) {
    const server = this.#forwards.get(port);
    if (!server) {
      throw new Exit(`adb: error: listener 'tcp:${port}' not found`);
    }
    this.#forwards.delete(port);
    server.close();
    server.closeAllConnections();
  }

  #stop(output) {
    this.#instrumentation?.finish(output);
    this.#instrumentation = null;
    this.#sessionId = null;
  }

  async #answer(request) {
    const {method, path, body, socket} = request;
    // The driver asks as soon as it has spawned adb, and after a refusal it waits for a second.
    if (!this.isRunning() && path === '/status') {
      await once(this.#events, 'started', {signal: AbortSignal.timeout(START_LIMIT_MS)});
    }
    if (!this.isRunning()) {
      // With nothing behind a forwarded port, adb accepts a connection and then drops it.
      socket.destroy();
      return null;
    }
    this.#journal.add('Request', {route: `${method} ${path}`, body});
    return this.#route(request);
  }
}

function androidRoutes(hub, system) {
  const find = ({path, body: {strategy, selector, context}}) =>
    hub.post(context ? `/element/${context}${path}` : path, {using: strategy, value: selector});
  const gesture =
    (name) =>
    ({body}) =>
      hub.mobile(name, {elementId: body.origin?.[ELEMENT_KEY], ...body.offset});
  return {
    'POST /elements?': find,
    'POST /back': () => hub.post('/back'),
    'POST /keys': ({body}) => hub.mobile('type', {text: body.text}),
    'POST /alert/:answer': ({answer, body}) =>
      hub.mobile(`${answer}Alert`, {buttonLabel: body.buttonLabel ?? undefined}),
    'POST /appium/device/press_keycode': ({body}) => hub.mobile('pressKey', body),
    'POST /appium/gestures/click': gesture('clickGesture'),
    'POST /appium/gestures/double_click': gesture('doubleClickGesture'),
    'POST /appium/gestures/long_click': gesture('longClickGesture'),
    'POST /appium/list_windows': ({body}) => hub.mobile('listWindows', body),
    'GET /window/current/size': async () => {
      const {width, height} = await hub.get('/window/rect');
      return {width, height};
    },
    'GET /appium/device/info': async () => ({
      ...(await hub.mobile('deviceInfo')),
      locale: system.locale.replace('-', '_'),
    }),
    'POST /appium/device/set_clipboard': ({body}) => {
      system.clipboard = body.content;
    },
    'GET /appium/device/pixel_ratio': async () =>
      (await hub.mobile('deviceInfo')).displayDensity / 160,
    'GET /appium/device/system_bars': () => ({statusBar: 60}),
  };
}
