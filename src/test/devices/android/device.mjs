// An Android phone as its driver meets it: adb, aapt2 and the UiAutomator2 server.
import {listen} from '../http.mjs';
import {Files} from './files.mjs';
import {programs} from './programs.mjs';
import {Shell} from './shell.mjs';
import {toolServer} from './tools.mjs';
import {UiAutomator2} from './uiautomator2.mjs';

export async function start(phone) {
  const server = new UiAutomator2(phone);
  const files = new Files(phone.hub);
  const shell = new Shell(programs({...phone, server, files}), files, phone.journal);
  return {
    port: await listen(toolServer({...phone, server, files, shell})),
    controls: {
      'POST /kill-instrumentation'() {
        if (!server.isRunning()) {
          throw new Error('There is no instrumentation to kill: start a session first');
        }
        server.crash();
      },
    },
    reset: () => files.reset(),
  };
}
