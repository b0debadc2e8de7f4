import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** The page's shell. It holds nothing of the run, and may load nothing but its own script, styles and font. */
export function pageHtml(webview: vscode.Webview, assets: vscode.Uri, page: 'main' | 'morning' = 'main'): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Adversarial Loop</title>
    <link rel="stylesheet" href="${asset(`${page}.css`)}">
  </head>
  <body>
    <script type="module" nonce="${nonce}" src="${asset(`${page}.js`)}"></script>
  </body>
</html>`;
}
