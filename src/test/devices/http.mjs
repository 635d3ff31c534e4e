// JSON over HTTP, worded as WebDriver words it.
import {once} from 'node:events';
import http from 'node:http';

export const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

/** A WebDriver error: its HTTP status, its W3C code and its message. */
export class DeviceError extends Error {
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Starts a server on loopback and returns its port, which is any free one unless given. */
export async function listen(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server.address().port;
}

/**
 * A server that replies with what `answer({method, path, body, socket})` returns or throws.
 * A device has one session at a time, so the path comes without its `/session/ID`.
 */
export function jsonServer(answer, sessionId = () => null) {
  const server = http.createServer(async (request, response) => {
    let status = 200;
    let value;
    try {
      const text = Buffer.concat(await request.toArray()).toString();
      value = await answer({
        method: request.method,
        path: request.url.replace(/\?.*/, '').replace(/^\/session\/[^/]+/, '') || '/',
        body: text ? JSON.parse(text) : {},
        socket: request.socket,
      });
    } catch (error) {
      const known = error instanceof DeviceError;
      status = known ? error.status : 500;
      value = known
        ? {error: error.code, message: error.message}
        : {error: 'unknown error', message: error.stack};
    }
    response.writeHead(status, {'content-type': 'application/json; charset=utf-8'});
    response.end(JSON.stringify({sessionId: sessionId(), value: value ?? null}));
  });
  // Closing an idle connection would race with the client's next request on it.
  server.keepAliveTimeout = 0;
  return server;
}

/**
 * Turns a table such as `{'GET /element/:id/text': handler}` into one function of a request. The
 * first route that matches gets the request, with the named parts of its path added.
 */
export function router(table, otherwise) {
  const routes = Object.entries(table).map(([route, handler]) => ({
    pattern: new RegExp(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`),
    handler,
  }));
  return (request) => {
    for (const {pattern, handler} of routes) {
      const match = pattern.exec(`${request.method} ${request.path}`);
      if (match) {
        return handler({...request, ...match.groups});
      }
    }
    return otherwise(request);
  };
}
