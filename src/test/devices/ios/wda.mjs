// WebDriverAgent, the server on the iPhone through which the driver reads and touches the screen.
import {randomUUID} from 'node:crypto';
import {State} from '../apps.mjs';
import {DeviceError, jsonServer, router} from '../http.mjs';
import {screenRoutes, Settings} from '../screen.mjs';
import {predicateToXPath} from './predicate.mjs';
import {withWebView} from './web-input.mjs';

const RUNNER = 'com.facebook.WebDriverAgentRunner.xctrunner';
const DEFAULT_SETTINGS = {
  waitForIdleTimeout: 10,
  animationCoolOffTimeout: 2,
  snapshotMaxDepth: 50,
  respectSystemAlerts: false,
};

export function webDriverAgent(phone, webView) {
  const {hub, apps, journal} = phone;
  const settings = new Settings(hub, journal, DEFAULT_SETTINGS);
  let session = null;

  async function endSession() {
    const {bundleId, shouldTerminateApp} = session ?? {};
    session = null;
    if (shouldTerminateApp && (await apps.isRunning(bundleId))) {
      await apps.stop(bundleId);
    }
  }

  async function startSession({body}) {
    const capabilities = body.capabilities.firstMatch[0];
    const {bundleId, forceAppLaunch = true} = capabilities;
    await endSession();
    await settings.reset();
    if (forceAppLaunch && (await apps.isRunning(bundleId))) {
      await apps.stop(bundleId);
    }
    if (
      bundleId &&
      (await apps.state(bundleId)) !== State.IN_FRONT &&
      !(await apps.launch(bundleId))
    ) {
      throw new DeviceError(500, 'session not created', unknownApp(bundleId));
    }
    session = {...capabilities, id: randomUUID()};
    return {sessionId: session.id, capabilities: {device: 'iphone', sdkVersion: '17.5'}};
  }

  const native = router(
    {
      'GET /status': () => ({ready: true, state: 'success', os: {version: '17.5'}, build: {}}),
      'POST /session': startSession,
      'DELETE /': endSession,
      ...screenRoutes(hub, settings),
      ...elementRoutes(phone),
      ...appRoutes(phone),
      ...deviceRoutes(phone),
    },
    ({method, path}) => {
      throw journal.unanswered(`${method} ${path}`);
    },
  );
  const route = withWebView(native, webView, phone);
  return jsonServer(
    (request) => {
      journal.add('Request', {route: `${request.method} ${request.path}`, body: request.body});
      return route(request);
    },
    () => session?.id ?? null,
  );
}

function unknownApp(bundleId) {
  return `Application info provider (FBSApplicationLibrary) returned nil for "${bundleId}"`;
}

function elementRoutes({hub, journal}) {
  function find({path, body: {using, value}}) {
    if (!['predicate string', 'class chain'].includes(using)) {
      return hub.post(path, {using: using === 'name' ? 'id' : using, value});
    }
    const xpath = using === 'predicate string' && predicateToXPath(value);
    if (!xpath) {
      throw journal.unanswered(`${using} ${value}`);
    }
    return hub.post(path, {using: 'xpath', value: xpath});
  }

  return {
    'POST (/element/:id)?/elements?': find,
    'POST /wda(/element/:id)?/(?<touch>tap|doubleTap|touchAndHold)': ({id, touch, body}) =>
      hub.mobile(touch, {...body, elementId: id}),
    'POST /wda/pickerwheel/:id/select': ({id, body}) =>
      hub.mobile('selectPickerWheelValue', {elementId: id, order: body.order}),
    'POST /alert/:action': ({action, body}) =>
      hub.mobile('alert', {action, buttonLabel: body.name ?? undefined}),
    'GET /wda/alert/buttons': () => hub.mobile('alert', {action: 'getButtons'}),
  };
}

function appRoutes({hub, apps}) {
  return {
    'POST /wda/apps/(launch|activate)': async ({body: {bundleId}}) => {
      if (bundleId === RUNNER) {
        await hub.mobile('activateApp', {bundleId});
      } else if (!(await apps.launch(bundleId))) {
        throw new DeviceError(500, 'unknown error', unknownApp(bundleId));
      }
    },
    'POST /wda/apps/terminate': ({body}) => apps.stop(body.bundleId),
    // XCTest takes an app that is not installed for one that is not running.
    'POST /wda/apps/state': async ({body}) =>
      Math.max(await apps.state(body.bundleId), State.NOT_RUNNING),
    'POST /url': ({body}) => apps.open(body.url, body.bundleId),
    'GET /wda/activeAppInfo': () => hub.mobile('activeAppInfo'),
  };
}

function deviceRoutes({hub}) {
  async function screenSize() {
    const {width, height} = await hub.get('/window/rect');
    return {width, height};
  }

  return {
    'GET /window/rect': () => hub.get('/window/rect'),
    'GET /window/size': screenSize,
    'GET /wda/screen': async () => {
      const size = await screenSize();
      return {screenSize: size, statusBarSize: {width: size.width, height: 47}, scale: 3};
    },
    'GET /wda/device/info': () => hub.mobile('deviceInfo'),
    'POST /wda/device/appearance': ({body}) => hub.mobile('setAppearance', {style: body.name}),
    'POST /wda/setPasteboard': ({body}) => hub.mobile('setClipboard', body),
    'POST /wda/getPasteboard': () => hub.mobile('getClipboard'),
    'GET /wda/locked': () => hub.mobile('isLocked'),
    'POST /wda/keys': ({body}) => hub.mobile('keys', {keys: body.value}),
    'POST /wda/element/0/keyboardInput': ({body}) => hub.mobile('keys', body),
    'POST /wda/keyboard/dismiss': async ({body}) => {
      await hub.mobile('hideKeyboard', {keys: body.keyNames});
    },
    'POST /wda/pressButton': ({body}) => hub.mobile('pressButton', body),
    'POST /wda/homescreen': () => hub.mobile('pressButton', {name: 'home'}),
    'GET /wda/simulatedLocation': () => hub.mobile('getSimulatedLocation'),
    'POST /wda/simulatedLocation': ({body}) => hub.mobile('setSimulatedLocation', body),
    'DELETE /wda/simulatedLocation': () => null,
  };
}
