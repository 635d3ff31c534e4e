// Android's activity manager, am: it starts and stops apps, and carries intents to them.
import {SHOP} from '../apps.mjs';
import {Exit, lines} from './terminal.mjs';

const VIEW = 'android.intent.action.VIEW';
const FLAGS_WITH_A_VALUE = ['-a', '-c', '-d', '-f', '-n', '-p', '--user'];
const FLAGS_OF_AN_EXTRA = ['-e', '--es', '--ez', '--ei'];

/** As in am, the flags end at the first other word, and whatever follows that word is ignored. */
function readIntent(args) {
  const rest = [...args];
  const flags = {};
  const extras = {};
  while (rest[0]?.startsWith('-')) {
    const flag = rest.shift();
    if (FLAGS_OF_AN_EXTRA.includes(flag)) {
      const [name, value] = rest.splice(0, 2);
      extras[name] = value;
    } else {
      flags[flag] = FLAGS_WITH_A_VALUE.includes(flag) ? rest.shift() : true;
    }
  }
  const [appId, activity] = (flags['-n'] ?? flags['-p'] ?? rest[0])?.split('/') ?? [];
  return {action: flags['-a'], url: flags['-d'], restart: flags['-S'], appId, activity, extras};
}

export function activityManager({hub, apps, journal, server, settings}) {
  async function followLink({url, appId}) {
    const starting = `Starting: Intent { act=${VIEW} dat=${url} }`;
    try {
      await apps.open(url, appId);
      return lines(starting, 'Status: ok');
    } catch {
      const only = appId ? ` pkg=${appId}` : '';
      return lines(
        starting,
        `Error: Activity not started, unable to resolve Intent { act=${VIEW} dat=${url} flg=0x10000000${only} }`,
      );
    }
  }

  async function start(args) {
    const intent = readIntent(args);
    const {appId, activity = '.MainActivity'} = intent;
    if (intent.restart) {
      await apps.stop(appId);
    }
    if (intent.action === VIEW) {
      return followLink(intent);
    }
    const exists = ['.MainActivity', `${SHOP}.MainActivity`].includes(activity);
    if (!exists || !(await apps.launch(appId))) {
      throw new Exit(`Error type 3\nError: Activity class {${appId}/${activity}} does not exist.`);
    }
    return lines(`Starting: Intent { cmp=${appId}/${activity} }`, 'Status: ok');
  }

  return {
    'am start': start,
    'am start-activity': start,
    'am instrument': (args, terminal) => server.run(terminal.closed),
    async 'am force-stop'([appId]) {
      if (appId.startsWith(server.appId)) {
        server.crash();
      } else {
        await apps.stop(appId);
      }
    },

    // These two reach Appium's helper app, which stands in for the GPS.
    async 'am start-foreground-service'(args) {
      const {activity, extras} = readIntent(args);
      if (activity !== '.LocationService') {
        throw journal.unanswered(`am start-foreground-service ${args.join(' ')}`);
      }
      const place = Object.entries(extras).map(([name, value]) => [name, Number(value)]);
      await hub.mobile('setGeolocation', Object.fromEntries(place));
    },
    async 'am broadcast'(args) {
      const answer = settings.receive(readIntent(args));
      if (answer !== undefined) {
        return lines(`Broadcast completed: result=-1, data="${answer}"`);
      }
      if (readIntent(args).action !== 'io.appium.settings.location') {
        throw journal.unanswered(`am broadcast ${args.join(' ')}`);
      }
      const {latitude, longitude, altitude} = await hub.mobile('getGeolocation');
      const data = [latitude, longitude, altitude].map((number) => number.toFixed(7)).join(' ');
      return lines(`Broadcast completed: result=-1, data="${data}"`);
    },
  };
}
