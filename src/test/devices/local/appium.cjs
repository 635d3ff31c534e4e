// Stands in for a user's own Appium, with one empty screen. It notes each session in
// $FAKE_MACHINE/sessions. Like XCUITest, it opens a port of its own without naming an address.
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');

const machine = process.env.FAKE_MACHINE;
const args = process.argv.slice(2);
const flag = (name) => args.find((arg) => arg.startsWith(`--${name}=`))?.split('=')[1];
const SOURCE =
  '<hierarchy><android.widget.TextView class="android.widget.TextView" text="Hello"' +
  ' package="a.b" displayed="true" enabled="true" bounds="[0,0][400,800]"/></hierarchy>';

async function answer(request) {
  const body = Buffer.concat(await request.toArray()).toString();
  if (request.url === '/session') {
    const capabilities = JSON.parse(body).capabilities.alwaysMatch;
    if (capabilities['appium:refuse']) {
      return [500, {error: 'unknown error', message: 'The device said no'}];
    }
    await new Promise((done) => net.createServer().listen(0, done));
    await new Promise((done) => net.createServer().listen({port: 0, host: '::'}, done));
    const session = {pid: process.pid, args, capabilities, noProxy: process.env.no_proxy};
    fs.appendFileSync(`${machine}/sessions`, `${JSON.stringify(session)}\n`);
    return [200, {sessionId: `session-${process.pid}`, capabilities}];
  }
  if (body.includes('mobile: setUiMode')) {
    // As slow as a phone, and so slower than a server that stops at once.
    await new Promise((done) => setTimeout(done, 400));
    fs.writeFileSync(`${machine}/night`, JSON.parse(body).args[0].value);
  } else if (body.includes('mobile: getUiMode')) {
    return [200, fs.readFileSync(`${machine}/night`, 'utf8')];
  }
  const last = request.url.split('/').at(-1);
  const values = {status: {ready: true}, source: SOURCE, rect: {width: 400, height: 800}};
  return [200, values[last] ?? null];
}

if (args[0] === 'driver') {
  console.log(fs.readFileSync(`${machine}/drivers.json`, 'utf8'));
} else {
  const server = http.createServer(async (request, response) => {
    const [status, value] = await answer(request);
    response.writeHead(status, {'content-type': 'application/json'}).end(JSON.stringify({value}));
  });
  server.listen(Number(flag('port')), flag('address'));
}
