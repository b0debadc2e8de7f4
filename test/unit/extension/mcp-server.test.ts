// Cursor cannot be run here, so its documented interface is put in.
import assert from 'node:assert/strict';
import { offerMcpServer, type McpHost } from '../../../src/extension/mcp-server.js';

const folder = (name: string) => ({ name, uri: { fsPath: `/work/${name}` } });

describe('the MCP server in Cursor', () => {
  it("is registered for each of the window's folders, for as long as it is open", () => {
    const servers = new Map<string, string[]>();
    const folders = [folder('shop')];
    let changed: () => void = () => undefined;
    const host: McpHost = {
      lm: {},
      workspace: {
        workspaceFolders: folders,
        onDidChangeWorkspaceFolders(listener) {
          changed = listener;
          return { dispose: () => undefined };
        },
      },
      cursor: {
        mcp: {
          registerServer: ({ name, server }) => servers.set(name, server.args),
          unregisterServer: (name) => servers.delete(name),
        },
      },
    };
    const registrations = offerMcpServer(host, 'cli.js', '1.0.0');
    assert.deepEqual([...servers], [['Adversarial Loop', ['cli.js', 'mcp', '--workdir', '/work/shop']]]);

    folders.push(folder('api'));
    changed();
    assert.deepEqual([...servers.keys()], ['Adversarial Loop (shop)', 'Adversarial Loop (api)']);

    for (const registration of registrations) registration.dispose();
    assert.equal(servers.size, 0);
  });
});
