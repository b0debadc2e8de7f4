// Offers `adversarial mcp` to the editor's chat agents. VS Code and Cursor each have an interface of their own for that.

interface Registration {
  dispose(): unknown;
}

/** The newer parts of the editor's interface, which may be missing. */
export interface McpHost {
  workspace: {
    workspaceFolders?: readonly { name: string; uri: { fsPath: string } }[];
    onDidChangeWorkspaceFolders: (listener: () => void) => Registration;
  };
  /** Since VS Code 1.101, as is the function in `lm`. */
  McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: object,
    version: string,
  ) => object;
  lm: { registerMcpServerDefinitionProvider?: (id: string, provider: object) => Registration };
  cursor?: { mcp?: CursorMcp };
}

interface CursorMcp {
  registerServer(config: { name: string; server: { command: string; args: string[]; env: object } }): void;
  unregisterServer(name: string): void;
}

const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** One for each folder of the window. */
const serversIn = ({ workspace }: McpHost, cli: string) =>
  (workspace.workspaceFolders ?? []).map(({ name, uri }, _, all) => ({
    name: all.length > 1 ? `Adversarial Loop (${name})` : 'Adversarial Loop',
    args: [cli, 'mcp', '--workdir', uri.fsPath],
  }));

/** `cli` is the script of the packaged command line. */
export function offerMcpServer(host: McpHost, cli: string, version: string): Registration[] {
  if (host.cursor?.mcp) return offerInCursor(host, host.cursor.mcp, cli);
  const { McpStdioServerDefinition: Definition, lm } = host;
  if (!Definition || !lm.registerMcpServerDefinitionProvider) return [];
  const provider = {
    onDidChangeMcpServerDefinitions: host.workspace.onDidChangeWorkspaceFolders,
    provideMcpServerDefinitions: () =>
      serversIn(host, cli).map(({ name, args }) => new Definition(name, process.execPath, args, AS_NODE, version)),
  };
  return [lm.registerMcpServerDefinitionProvider('adversarialLoop.mcp', provider)];
}

function offerInCursor(host: McpHost, mcp: CursorMcp, cli: string): Registration[] {
  const registered: string[] = [];
  function withdraw(): void {
    for (const name of registered.splice(0)) mcp.unregisterServer(name);
  }
  function register(): void {
    withdraw();
    for (const { name, args } of serversIn(host, cli)) {
      mcp.registerServer({ name, server: { command: process.execPath, args, env: AS_NODE } });
      registered.push(name);
    }
  }
  register();
  return [host.workspace.onDidChangeWorkspaceFolders(register), { dispose: withdraw }];
}
