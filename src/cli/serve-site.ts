import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import compression from 'compression';
import serveStatic from 'serve-static';
import { listen, LOOPBACK } from './listen.ts';

export interface ServeOptions {
  /** The path that the site was built for, such as `/repo/`. */
  base?: string;
  /** By default, any free port. `'default'` prefers the one that Astro uses. */
  port?: number | 'default';
  /** Milliseconds to wait before each response, to simulate a network. */
  latency?: number;
  /** Sees each request first, and returns true if it has responded. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean;
}

export interface ServedSite {
  /** The home page, with a trailing slash. */
  url: string;
  close: () => Promise<void>;
}

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

async function sendNotFound(directory: string, response: ServerResponse): Promise<void> {
  const page = await readFile(join(directory, '404.html')).catch(() => 'Not found');
  response.writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
}

/** Serves a built site on loopback as GitHub Pages would: under its base path, compressed, with its own 404 page. */
export async function serveSite(directory: string, options: ServeOptions = {}): Promise<ServedSite> {
  const { base = '/', latency = 0, intercept } = options;
  const prefix = base.replace(/\/$/, '');
  const compress = compression() as Middleware;
  const sendFile: Middleware = serveStatic(directory, { extensions: ['html'] });

  const handleRequest = (request: IncomingMessage, response: ServerResponse): void => {
    if (intercept?.(request, response)) return;
    const url = request.url ?? '/';
    const respondNotFound = (): void => void sendNotFound(directory, response);
    if (url.startsWith(`${prefix}/`)) {
      // serve-static adds a directory's trailing slash to `originalUrl`.
      Object.assign(request, { originalUrl: url, url: url.slice(prefix.length) });
      compress(request, response, () => sendFile(request, response, respondNotFound));
    } else if (url === '/' || url === prefix) {
      response.writeHead(302, { Location: `${prefix}/` }).end();
    } else {
      respondNotFound();
    }
  };
  const server = createServer(
    latency > 0 ? (...exchange) => void setTimeout(handleRequest, latency, ...exchange) : handleRequest,
  );
  const port = await listen(server, options.port ?? 0);

  return {
    url: `http://${LOOPBACK}:${port}${prefix}/`,
    close: async () => {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
