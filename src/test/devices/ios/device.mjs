// An iPhone as its driver meets it: WebDriverAgent, and the services behind usbmuxd.
import {once} from 'node:events';
import path from 'node:path';
import {listen} from '../http.mjs';
import {FileServices} from './files.mjs';
import {Installer} from './installer.mjs';
import {Lockdown} from './lockdown.mjs';
import {usbmuxd} from './usbmuxd.mjs';
import {webDriverAgent} from './wda.mjs';
import {WebInspector} from './web-inspector.mjs';
import {WebView} from './web-view.mjs';

export async function start(phone) {
  const files = new FileServices(phone);
  const installer = new Installer(phone, files);
  const webView = new WebView(phone);
  const lockdown = new Lockdown(phone, {
    'com.apple.afc': (channel) => files.serveMedia(channel),
    'com.apple.mobile.house_arrest': (channel) => files.serveDocuments(channel),
    'com.apple.mobile.installation_proxy': (channel) => installer.serve(channel),
    'com.apple.mobile.notification_proxy': (channel) => installer.serveNotifications(channel),
    'com.apple.syslog_relay': (channel) =>
      phone.log.follow(
        (lines) => channel.write(Buffer.from(lines.map((line) => `${line}\n\0`).join(''))),
        channel.ended(),
      ),
    'com.apple.webinspector': (channel) =>
      new WebInspector(channel, webView, phone.journal).serve(),
  });
  const socketPath = path.join(process.env.BED_FOLDER, 'usbmuxd');
  await once(usbmuxd(phone, lockdown).listen(socketPath), 'listening');
  return {
    port: await listen(webDriverAgent(phone, webView)),
    controls: {
      'POST /show-web-view': ({body}) => webView.show(body),
      'POST /hide-web-view': () => webView.hide(),
    },
    reset() {
      files.reset();
      webView.hide();
    },
  };
}
