import { createServer } from 'node:net';
import { codeOf } from '../../../model/errors.js';

/** Asks the system, so that nothing is sent to a server that may not be the project's. */
const isTaken = (port: number): Promise<boolean> =>
  new Promise((resolve) => {
    const server = createServer().once('error', (error) => resolve(codeOf(error) === 'EADDRINUSE'));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(false)));
  });

/** Whether something listens here on each port of a service. Ports are written `HOST:CONTAINER`, or as one number. */
export async function isServiceHere(ports: readonly string[]): Promise<boolean> {
  const numbers = ports.map((port) => Number.parseInt(port, 10));
  for (const port of numbers) if (!(port > 0 && port < 65_536 && (await isTaken(port)))) return false;
  return numbers.length > 0;
}

/** CI's address and password are for its throwaway server. On the user's, the project's own defaults apply. */
export const isServiceVariable = (name: string): boolean =>
  /URL|URI|DSN|HOST|PORT|USER|PASS|DATABASE|(^|_)DB(_|$)/i.test(name);
