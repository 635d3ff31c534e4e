// WebDriverAgent's touches and keys while a web view covers the app. It knows nothing of pages:
// it touches points of the screen, and the page gets whatever falls on it.
import {setTimeout as sleep} from 'node:timers/promises';
import {ELEMENT_KEY, router} from '../http.mjs';

const WEB_VIEW_ID = 'web-view';
const FRAME_MS = 16;

/** WebDriverAgent takes longer than this for a gesture, so two of them never make a double tap. */
const REST_MS = 350;

const ENTER = {key: 'Enter', windowsVirtualKeyCode: 13, text: '\r'};
const BACKSPACE = {key: 'Backspace', windowsVirtualKeyCode: 8};
const NAMED_KEYS = {'\n': ENTER, '\ue007': ENTER, '\b': BACKSPACE, '\ue003': BACKSPACE};

/** Puts the web view, while there is one, in front of the routes of the native screen. */
export function withWebView(native, webView, {hub, journal}) {
  let lastGesture = 0;

  async function perform(sources) {
    await sleep(Math.max(0, lastGesture + REST_MS - Date.now()));
    await new Gesture(webView, journal).perform(sources);
    lastGesture = Date.now();
  }

  const alertShows = () => hub.get('/alert/text').then(Boolean, () => false);
  const input = (sourcesOf) => async (request) =>
    (await alertShows()) ? native(request) : perform(sourcesOf(request.body));

  const covered = router(
    {
      'POST /elements?': (request) => {
        if (!/^(\/\/)?XCUIElementTypeWebView$/.test(request.body.value)) {
          return native(request);
        }
        const reference = {ELEMENT: WEB_VIEW_ID, [ELEMENT_KEY]: WEB_VIEW_ID};
        return request.path === '/elements' ? [reference] : reference;
      },
      [`GET /element/${WEB_VIEW_ID}/rect`]: () => webView.rect,
      'POST /actions': input(({actions}) => actions),
      'POST /wda/tap': input(({x, y}) => [
        {actions: [{type: 'pointerMove', x, y}, {type: 'pointerDown'}, {type: 'pointerUp'}]},
      ]),
      'POST /wda/keys': input(({value}) => [
        {actions: [...value.join('')].map((key) => ({type: 'keyDown', value: key}))},
      ]),
    },
    native,
  );
  return (request) => (webView.rect ? covered(request) : native(request));
}

/** One request's W3C actions, played in real time. */
class Gesture {
  #webView;
  #journal;
  #fingers;

  constructor(webView, journal) {
    this.#webView = webView;
    this.#journal = journal;
  }

  async perform(sources) {
    this.#fingers = sources.map((source, id) => ({id, x: 0, y: 0, onPage: false}));
    const ticks = Math.max(0, ...sources.map(({actions}) => actions.length));
    for (let tick = 0; tick < ticks; tick++) {
      await Promise.all(
        sources.map(
          ({actions}, id) => actions[tick] && this.#act(this.#fingers[id], actions[tick]),
        ),
      );
    }
  }

  async #act(finger, action) {
    switch (action.type) {
      case 'pause':
        return sleep(action.duration ?? 0);
      case 'pointerMove':
        return this.#move(finger, action);
      case 'pointerDown':
        return this.#press(finger);
      case 'pointerUp':
        return this.#lift(finger);
      case 'keyDown':
        return this.#type(action.value);
      case 'keyUp':
        return null;
      default:
        throw this.#journal.unanswered(`the action ${action.type} in a web view`);
    }
  }

  async #move(finger, {origin = 'viewport', x, y, duration = 0}) {
    const from = {x: finger.x, y: finger.y};
    const base = this.#pointOf(origin, from);
    const frames = finger.onPage ? Math.max(1, Math.round(duration / FRAME_MS)) : 1;
    const start = Date.now();
    for (let frame = 1; frame <= frames; frame++) {
      finger.x = from.x + ((base.x + x - from.x) * frame) / frames;
      finger.y = from.y + ((base.y + y - from.y) * frame) / frames;
      if (finger.onPage) {
        await sleep(Math.max(0, start + (duration * frame) / frames - Date.now()));
        await this.#dispatch('touchMove', this.#fingersOnPage());
      }
    }
  }

  #pointOf(origin, pointer) {
    const {x, y, width, height} = this.#webView.rect;
    if (origin === 'viewport') {
      return {x: 0, y: 0};
    }
    if (origin === 'pointer') {
      return pointer;
    }
    if ((origin[ELEMENT_KEY] ?? origin.ELEMENT) === WEB_VIEW_ID) {
      return {x: x + width / 2, y: y + height / 2};
    }
    throw this.#journal.unanswered(`the origin ${JSON.stringify(origin)} in a web view`);
  }

  /** A finger that comes down on the bars never reaches the page. */
  async #press(finger) {
    const {x, y} = this.#inPage(finger);
    this.#journal.add('WebTouch', {x: Math.round(x), y: Math.round(y)});
    finger.onPage = y >= 0;
    if (finger.onPage) {
      await this.#dispatch('touchStart', this.#fingersOnPage());
    }
  }

  async #lift(finger) {
    if (finger.onPage) {
      finger.onPage = false;
      await this.#dispatch('touchEnd', [finger]);
    }
  }

  async #type(character) {
    const key = NAMED_KEYS[character] ?? {key: character, text: character};
    await this.#webView.send('Input.dispatchKeyEvent', {type: 'keyDown', ...key});
    await this.#webView.send('Input.dispatchKeyEvent', {type: 'keyUp', ...key});
  }

  #fingersOnPage() {
    return this.#fingers.filter((finger) => finger.onPage);
  }

  #inPage({id, x, y}) {
    return {id, x: x - this.#webView.rect.x, y: y - this.#webView.rect.y};
  }

  #dispatch(type, fingers) {
    const touchPoints = fingers.map((finger) => this.#inPage(finger));
    return this.#webView.send('Input.dispatchTouchEvent', {type, touchPoints});
  }
}
