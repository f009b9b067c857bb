import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { MergebookError } from '../model/errors.ts';

export const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 4321;

/** Listens on `port` or fails. `'default'` means the default port, or any free one if that is in use. Returns the port. */
export async function listen(server: Server, port: number | 'default'): Promise<number> {
  const portNumber = port === 'default' ? DEFAULT_PORT : port;
  try {
    await once(server.listen(portNumber, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && port === 'default') return listen(server, 0);
    const cause = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new MergebookError(`Cannot listen on port ${portNumber}: ${cause}. Choose another with --port.`);
  }
}

export const printServerUrl = (url: string): void => console.log(`\nServing ${url} (Ctrl-C stops it)`);
