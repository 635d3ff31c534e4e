// client.mjs MODE COMMAND: drives a server with an official client, and prints what it saw as JSON.
// MODE is v1, default, auto or a protocol version to pin. COMMAND is a JSON array of words.
const mode = process.argv[2];
const [command, ...args] = JSON.parse(process.argv[3]);
const v1 = mode === 'v1';
const uri = 'automobile:devices/booted';

const { Client } = await import(
  v1 ? '@modelcontextprotocol/sdk/client/index.js' : '@modelcontextprotocol/client');
const { StdioClientTransport } = await import(
  v1 ? '@modelcontextprotocol/sdk/client/stdio.js' : '@modelcontextprotocol/client/stdio');
const updateNotification = v1
  ? (await import('@modelcontextprotocol/sdk/types.js')).ResourceUpdatedNotificationSchema
  : 'notifications/resources/updated';

const options = v1 || mode === 'default'
  ? {}
  : { versionNegotiation: { mode: mode === 'auto' ? mode : { pin: mode } } };
const client = new Client({ name: 'typescript-client', version: '1' }, options);
const errors = [];
client.onerror = error => errors.push(String(error));
const updated = new Promise(resolve =>
  client.setNotificationHandler(updateNotification, message => resolve(message.params.uri)));

await client.connect(new StdioClientTransport({ command, args, env: process.env }));
try {
  const era = v1 ? 'legacy' : client.getProtocolEra();
  await (era === 'modern'
    ? client.listen({ resourceSubscriptions: [uri] })
    : client.subscribeResource({ uri }));
  console.log(JSON.stringify({
    era,
    tools: (await client.listTools()).tools,
    resources: (await client.listResources()).resources,
    resourceTemplates: (await client.listResourceTemplates()).resourceTemplates,
    started: await client.callTool({ name: 'startSession', arguments: { udid: 'sandbox-android' } }),
    updated: await updated,
    read: await client.readResource({ uri }),
    errors,
  }));
} finally {
  await client.close();
}
