import '../../model/no-jit.js';
import '@vscode/codicons/dist/codicon.css';
import '../styles/base.css';
import '../styles/parts.css';
import '../styles/morning.css';
import { render } from 'preact';
import { morningViewSchema, type MorningRequest } from '../../model/morning-messages.js';
import { Morning } from './morning.js';

declare function acquireVsCodeApi(): { postMessage(request: MorningRequest): void };

const editor = acquireVsCodeApi();
const ask = (request: MorningRequest) => editor.postMessage(request);
const main = document.body.appendChild(document.createElement('main'));

addEventListener('message', ({ data }) => {
  const view = morningViewSchema.safeParse(data).data;
  if (view) render(<Morning view={view} ask={ask} />, main);
});
ask({ type: 'ready' });
