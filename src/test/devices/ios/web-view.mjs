// A web view that covers the app's screen below its bars. Chromium stands in for WebKit.
import {EventEmitter, once} from 'node:events';
import {Chromium} from './chromium.mjs';

/** Emits `shown`, `loaded` and `hidden`. */
export class WebView extends EventEmitter {
  /** Where the page lies on the screen, in points; null while there is no web view. */
  rect = null;

  /** Counts the showings, each of which is another page to the inspector. */
  pageId = 0;

  #phone;
  #chromium;

  constructor(phone) {
    super();
    this.#phone = phone;
  }

  async show({url, top, chromium}) {
    this.hide();
    this.#chromium ??= await this.#launch(chromium);
    const screen = await this.#phone.hub.get('/window/rect');
    const size = {width: screen.width, height: screen.height - top};
    await this.send('Emulation.setDeviceMetricsOverride', {
      ...size,
      deviceScaleFactor: 3,
      mobile: true,
    });
    await this.#load('about:blank');
    await this.#load(url);
    this.rect = {x: 0, y: top, ...size};
    this.pageId++;
    this.emit('shown');
  }

  hide() {
    if (this.rect) {
      this.rect = null;
      this.emit('hidden');
    }
  }

  /** Sends a command of the DevTools protocol to the page. */
  send(method, params) {
    return this.#chromium.send(method, params);
  }

  async titleAndUrl() {
    const {targetInfo} = await this.send('Target.getTargetInfo');
    return targetInfo;
  }

  async #load(url) {
    const loaded = once(this.#chromium, 'Page.loadEventFired');
    const {errorText} = await this.send('Page.navigate', {url});
    if (errorText) {
      throw new Error(`The web view cannot load ${url}: ${errorText}`);
    }
    await loaded;
  }

  async #launch(command) {
    const chromium = await Chromium.launch(command);
    await chromium.send('Emulation.setTouchEmulationEnabled', {enabled: true, maxTouchPoints: 5});
    await chromium.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    chromium.on('Page.loadEventFired', () => this.emit('loaded'));
    // An iPhone shows these as native alerts, which the sandbox cannot be made to do.
    chromium.on('Page.javascriptDialogOpening', ({type}) => {
      this.#phone.journal.unanswered(`a page's ${type} dialog`);
      chromium.send('Page.handleJavaScriptDialog', {accept: false}).catch(console.error);
    });
    return chromium;
  }
}
