import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export const SERVED_PAIRS =
  'sentence1,sentence2,label\nThe kite rose.,The kite went up.,1\nA dog barked.,A cat slept.,0\n';

/** A loopback server with a path for each way in which a download goes right or wrong. */
export async function startDataServer() {
  let beforeRedirect = async () => {};
  const server = createServer((request, response) => {
    if (request.url !== '/private.csv') response.setHeader('Access-Control-Allow-Origin', '*');
    switch (request.url) {
      case '/pairs.csv':
      case '/private.csv':
        return response.end(SERVED_PAIRS);
      case '/moved.csv':
        return beforeRedirect().then(() => response.writeHead(302, { Location: '/pairs.csv' }).end());
      case '/page.csv':
        return response.end('<!DOCTYPE html><title>Sign in</title>');
      case '/cut.csv':
        return response.writeHead(200, { 'Content-Length': 9999 }).write(SERVED_PAIRS, () => response.socket?.end());
      case '/huge.csv':
        return response.writeHead(200, { 'Content-Length': 2e9 }).write(SERVED_PAIRS);
      case '/stalled.csv':
        return response.writeHead(200, { 'Content-Length': 9999, 'Content-Type': 'text/csv' }).write(SERVED_PAIRS);
      default:
        return response.writeHead(404).end('Not found');
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    beforeRedirect(act: () => Promise<void>) {
      beforeRedirect = act;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
