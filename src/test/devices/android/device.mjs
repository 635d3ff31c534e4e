// An Android phone as its driver meets it: adb, aapt2 and the UiAutomator2 server.
import {listen} from '../http.mjs';
import {Files} from './files.mjs';
import {programs} from './programs.mjs';
import {SystemSettings} from './settings.mjs';
import {Shell} from './shell.mjs';
import {toolServer} from './tools.mjs';
import {UiAutomator2} from './uiautomator2.mjs';

export async function start(phone) {
  const settings = new SystemSettings();
  const server = new UiAutomator2(phone, settings);
  const files = new Files(phone.hub);
  const shell = new Shell(programs({...phone, server, files, settings}), files, phone.journal);
  return {
    port: await listen(toolServer({...phone, server, files, shell})),
    controls: {
      'GET /settings': () => settings,
      'POST /kill-instrumentation'() {
        if (!server.isRunning()) {
          throw new Error('There is no instrumentation to kill: start a session first');
        }
        server.crash();
      },
    },
    reset() {
      files.reset();
      settings.reset();
    },
  };
}
