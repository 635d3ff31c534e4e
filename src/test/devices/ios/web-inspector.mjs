// com.apple.webinspector, through which a driver finds web views and runs scripts in them.
// WebKit's protocol is close enough to Chromium's that a few commands need only be reworded.
import {SHOP} from '../apps.mjs';

const application = (id, bundleId) => ({
  WIRApplicationIdentifierKey: id,
  WIRApplicationBundleIdentifierKey: bundleId,
  WIRApplicationNameKey: bundleId,
  WIRIsApplicationActiveKey: 1,
  WIRIsApplicationProxyKey: false,
});

const APP_ID = 'PID:4242';
const APP = application(APP_ID, SHOP);

/** Has no page. The driver waits five seconds for a list that is empty. */
const DAEMON = application('PID:88', 'com.apple.amsengagementd');

/** Commands that only turn on events which the fake never sends. */
const WITHOUT_EFFECT = /\.(enable|disable|initialized|setPauseOnStart)$/;

export class WebInspector {
  #channel;
  #webView;
  #journal;

  constructor(channel, webView, journal) {
    this.#channel = channel;
    this.#webView = webView;
    this.#journal = journal;
  }

  async serve() {
    const listeners = Object.entries({
      shown: () => this.#report('applicationConnected', APP),
      hidden: () => this.#report('applicationDisconnected', APP),
      loaded: () => this.#fromPage({method: 'Page.loadEventFired', params: {}}),
    });
    listeners.forEach(([event, listener]) => this.#webView.on(event, listener));
    try {
      for (;;) {
        const {__selector: selector, __argument: argument} = await this.#channel.receive();
        // The driver follows some messages with a blank one. A script may wait for a later message.
        if (selector) {
          this.#answer(selector, argument).catch(console.error);
        }
      }
    } finally {
      listeners.forEach(([event, listener]) => this.#webView.off(event, listener));
    }
  }

  async #answer(selector, argument) {
    switch (selector) {
      case '_rpc_reportIdentifier:': {
        const running = this.#webView.rect ? [DAEMON, APP] : [DAEMON];
        const byId = running.map((app) => [app.WIRApplicationIdentifierKey, app]);
        return this.#report('reportConnectedApplicationList', {
          WIRApplicationDictionaryKey: Object.fromEntries(byId),
        });
      }
      case '_rpc_forwardGetListing:':
        return this.#report('applicationSentListing', {
          WIRApplicationIdentifierKey: argument.WIRApplicationIdentifierKey,
          WIRListingKey: this.#webView.rect ? await this.#listing() : {},
        });
      case '_rpc_forwardSocketSetup:': {
        const targetInfo = {targetId: this.#targetId(), type: 'page'};
        return this.#sendData({method: 'Target.targetCreated', params: {targetInfo}});
      }
      case '_rpc_forwardSocketData:':
        return this.#receiveData(JSON.parse(Buffer.from(argument.WIRSocketDataKey)));
      case '_rpc_forwardIndicateWebView:':
      case '_rpc_forwardDidClose:':
        return null;
      default:
        return this.#journal.unanswered(`webinspector ${selector}`);
    }
  }

  async #listing() {
    const {pageId} = this.#webView;
    const {title, url} = await this.#webView.titleAndUrl();
    return {
      [pageId]: {
        WIRPageIdentifierKey: pageId,
        WIRTypeKey: 'WIRTypeWebPage',
        WIRTitleKey: title,
        WIRURLKey: url,
      },
    };
  }

  /** A command for the page comes wrapped in one for the app, and each gets its own reply. */
  async #receiveData(command) {
    if (command.method !== 'Target.sendMessageToTarget') {
      return this.#sendData(await this.#replyTo(command));
    }
    this.#sendData({id: command.id, result: {}});
    return this.#fromPage(await this.#replyTo(JSON.parse(command.params.message)));
  }

  async #replyTo({id, method, params}) {
    try {
      return {id, result: await this.#run(method, params)};
    } catch (error) {
      return {id, error: {code: -32000, message: error.message}};
    }
  }

  async #run(method, params) {
    if (['Runtime.evaluate', 'Runtime.awaitPromise', 'Runtime.callFunctionOn'].includes(method)) {
      const {result, exceptionDetails} = await this.#webView.send(method, params);
      return {result, wasThrown: exceptionDetails !== undefined};
    }
    if (method === 'Page.snapshotRect' && params.coordinateSystem === 'Viewport') {
      const {data} = await this.#webView.send('Page.captureScreenshot');
      return {dataURL: `data:image/png;base64,${data}`};
    }
    if (WITHOUT_EFFECT.test(method)) {
      return {};
    }
    throw this.#journal.unanswered(`webinspector ${method}`);
  }

  #targetId() {
    return `page-${this.#webView.pageId}`;
  }

  #fromPage(message) {
    const params = {targetId: this.#targetId(), message: JSON.stringify(message)};
    this.#sendData({method: 'Target.dispatchMessageFromTarget', params});
  }

  #sendData(message) {
    this.#report('applicationSentData', {
      WIRApplicationIdentifierKey: APP_ID,
      WIRMessageDataKey: Buffer.from(JSON.stringify(message)),
    });
  }

  #report(name, argument) {
    this.#channel.send({__selector: `_rpc_${name}:`, __argument: argument});
  }
}
