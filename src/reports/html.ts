// The run as one page that needs nothing else, and can run nothing.
import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { assumptionsOf } from '../model/assumptions.js';
import type { FileChange } from '../model/change.js';
import { headline } from '../model/headline.js';
import { outcomeOf } from '../model/life.js';
import { isApproved } from '../model/outcome.js';
import { evidenceOf } from '../model/examination.js';
import { describeTest } from '../model/gate-standing.js';
import { describeCounts } from '../model/test-results.js';
import { findingsOf, headOf, openQuestions, stepIdOf, trackOf, type GateRun, type RunState } from '../model/state.js';
import { elapsedMs } from '../model/summary.js';
import { describeUsage, sumUsage } from '../model/usage.js';
import { clock, counted, short } from '../model/words.js';
import { diffView } from './html/diff.js';
import { badge, findingsView } from './html/findings.js';
import { html, Markup } from './html/markup.js';
import { STYLE } from './html/style.js';

export function renderHtml(state: RunState, changes: FileChange[]): string {
  const styleHash = createHash('sha256').update(STYLE).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  const main = trackOf(state);
  const reviews = main?.reviews ?? [];
  const criteria = reviews.findLast((review) => review.criteria?.length)?.criteria ?? [];
  const skipped = reviews.findLast(({ coverage }) => coverage)?.coverage?.skipped ?? [];
  const facts = [
    main && `${short(main.base.commit)}..${short(headOf(main).commit)}`,
    counted(state.calls.length, 'agent call'),
    clock(elapsedMs(state, state.updatedAt)),
    describeUsage(sumUsage(state.calls.map(({ usage }) => usage))),
  ];
  const verdict = outcomeOf(state)?.verdict ?? 'RUNNING';
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${state.id}: ${verdict}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        ${badge(verdict, isApproved(outcomeOf(state)) ? 'good' : verdict === 'REJECT' ? 'bad' : 'warn')}
        <span class="soft">${[state.id, ...facts].filter(Boolean).join(' · ')}</span>
        <h1>${headline(state)}</h1>
        ${state.job.workflow === 'review' && html`<p>${state.job.description}</p>`}
        ${list('Assumptions', assumptionsOf(state))}
        ${list(
          'Questions',
          openQuestions(state).map(({ text }) => text),
        )}
        ${list('Conditions', reviews.at(-1)?.conditions ?? [])} ${list('Notices', state.notices)}
        ${table(
          'Steps',
          ['Step', 'Title', 'Verdict'],
          state.steps.map(({ id, title, skipped }) => [
            id,
            title,
            skipped ? 'SKIPPED' : (trackOf(state, id)?.outcome?.verdict ?? ''),
          ]),
        )}
        ${section('Findings', findingsView(findingsOf(state)))}
        ${table(
          'Acceptance criteria',
          ['Criterion', 'Status', 'Evidence'],
          criteria.map(({ id, status, evidence = '' }) => [id, status, evidence]),
        )}
        ${section('Gates', state.gateRuns.map(gateView))}
        ${list('The tests, tested', [trackOf(state) ?? []].flat().flatMap(evidenceOf))}
        ${table('Reviews', ['Role', 'Of', 'Verdict', 'Summary'], reviewRows(state))}
        ${list(
          'Not reviewed',
          skipped.map(({ path, why }) => `${path} (${why})`),
        )}
        ${section('Changes', diffView(changes))}
      </body>
    </html>`.source;
}

const reviewRows = ({ tracks }: RunState): string[][] =>
  tracks.flatMap(({ id, reviews }) =>
    reviews.map(({ role, by, commit, approved, summary }) => [
      `${role} (${by.join(', ')})`,
      `${stepIdOf(id) ?? ''} ${short(commit)}`.trim(),
      approved ? 'approved' : 'objected',
      summary,
    ]),
  );

function gateView({ name, command, purpose, commit, passed, tests, output = '' }: GateRun): Markup {
  const result =
    passed === undefined ? badge('unfinished', 'soft') : passed ? badge('passed', 'good') : badge('failed', 'bad');
  return html`<details>
    <summary>
      ${result} ${name} <code>${command}</code> ${tests ? describeCounts(tests) : ''}
      <span class="soft">${purpose}, ${short(commit)}</span>
    </summary>
    <ul>
      ${(tests?.failures ?? []).map((test) => html`<li class="text">${describeTest(test)}</li>`)}
    </ul>
    <pre>${stripVTControlCharacters(output) || 'No output.'}</pre>
  </details>`;
}

const section = (title: string, parts: readonly Markup[]) =>
  parts.length > 0 &&
  html`<h2>${title}</h2>
    ${parts}`;

const list = (title: string, items: readonly string[]) =>
  items.length > 0 &&
  section(title, [
    html`<ul>
      ${items.map((item) => html`<li class="text">${item}</li>`)}
    </ul>`,
  ]);

function table(title: string, heads: readonly string[], rows: readonly string[][]) {
  const body = rows.map(
    (cells) =>
      html`<tr>
        ${cells.map((cell) => html`<td class="text">${cell}</td>`)}
      </tr>`,
  );
  return (
    rows.length > 0 &&
    section(title, [
      html`<table>
        <tr>
          ${heads.map((head) => html`<th>${head}</th>`)}
        </tr>
        ${body}
      </table>`,
    ])
  );
}
