// VS Code's workbench and extension host, served to a headless Chromium.
import { join } from 'node:path';
import { execa } from 'execa';
import { chromium, type BrowserContext } from 'playwright-core';
import which from 'which';
import { signalGroup } from '../../../src/process/tree.js';
import { condaEnvironment } from '../../support/conda.js';
import { WINDOW, type Host, type Installation, type Window } from './host.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
const SERVING = [
  '--bind-addr',
  '127.0.0.1:0',
  '--auth',
  'none',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-proxy',
  '--disable-workspace-trust',
  '--disable-getting-started-override',
];

export async function startCodeServer({ packages, userData, extensions, env }: Installation): Promise<Host> {
  const executablePath = BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`The editor tests need one of ${BROWSERS.join(', ')} on PATH.`);
  const prefix = await condaEnvironment('code-server', ['code-server=4.114']);

  // Its own Node, since bin/code-server takes whichever is on PATH.
  const node = join(prefix, 'bin/node');
  const entry = [
    join(prefix, 'share/code-server/out/node/entry.js'),
    '--config',
    join(userData, 'code-server.yaml'),
    '--user-data-dir',
    userData,
    '--extensions-dir',
    extensions,
  ];
  const options = { env: { ...env, EXTENSIONS_GALLERY: '{}' }, extendEnv: false };
  await execa(node, [...entry, ...packages.flatMap((file) => ['--install-extension', file])], options);

  const server = execa(node, [...entry, ...SERVING], { ...options, detached: true, reject: false });
  const endServer = () => {
    if (server.pid !== undefined) signalGroup(server.pid, 'SIGKILL');
  };
  process.once('exit', endServer);
  const listening = new Promise<string>((resolve, reject) => {
    let output = '';
    server.stdout.on('data', (chunk: Buffer) => {
      const address = /HTTP server listening on (\S+)\s/.exec((output += chunk.toString()))?.[1];
      if (address) resolve(address);
    });
    void server.then(({ stderr }) => reject(new Error(`code-server ended early.\n${output}\n${stderr}`)));
  });
  const [address, browser] = await Promise.all([listening, chromium.launch({ executablePath, args: OFFLINE })]);
  // One context for all windows, so that the workbench's code is fetched and compiled once.
  const context = await browser.newContext({ viewport: WINDOW });
  return {
    open: (path) => openWindow(context, address, path),
    async stop() {
      await browser.close();
      process.off('exit', endServer);
      endServer();
      await server;
    },
  };
}

async function openWindow(context: BrowserContext, address: string, path: string): Promise<Window> {
  const page = await context.newPage();
  // The workbench keeps its layout, its open tabs and the extensions' state there.
  const storage = { origin: new URL(address).origin, storageTypes: 'indexeddb,local_storage' };
  await (await context.newCDPSession(page)).send('Storage.clearDataForOrigin', storage);
  await page.goto(
    `${address}?${path.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(path)}`,
  );
  page.on('dialog', (dialog) => void dialog.accept());
  return {
    page,
    async close() {
      // Only a workbench that is unloaded ends its extension host; the server would wait hours for a closed tab.
      await page.goto('about:blank');
      await page.close();
    },
  };
}
