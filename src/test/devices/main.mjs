// A fake phone for Appium's real drivers, with the sandbox's phone behind it. DriverBed.java runs
//
//   node --import ./fence.mjs main.mjs android|ios UDID SANDBOX_URL CONTROL_PORT
//
// and then steers it through the routes below. The fake plays only the device: what to install,
// erase or tap is always the real driver's decision.
import {Apps} from './apps.mjs';
import {jsonServer, listen, router} from './http.mjs';
import {Hub} from './hub.mjs';
import {Journal} from './journal.mjs';
import {PhoneLog} from './log.mjs';

const [platform, udid, sandboxUrl, controlPort] = process.argv.slice(2);

const journal = new Journal();
const hub = await Hub.open(sandboxUrl, `sandbox-${platform}`, journal);
const apps = new Apps(hub, journal);
const log = new PhoneLog(hub, platform === 'ios' ? 'syslog' : 'logcat');
const {start} = await import(`./${platform}/device.mjs`);
const device = await start({udid, hub, apps, journal, log});

async function reset() {
  await device.reset();
  await apps.reset();
  await hub.post('/orientation', {orientation: 'PORTRAIT'});
  await hub.post('/location', {location: {latitude: 0, longitude: 0}});
  journal.clear();
}

const control = router(
  {
    'GET /status': () => ({port: device.port}),
    'GET /journal': () => journal.entries,
    'POST /reset': reset,
    'POST /refuse-next-install': ({body}) => {
      apps.nextRefusal = body.reason;
    },
    ...device.controls,
  },
  ({path}) => {
    throw new Error(`The ${platform} device has no control ${path}`);
  },
);
await listen(jsonServer(control), Number(controlPort));
