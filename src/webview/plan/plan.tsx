import { useMemo } from 'preact/hooks';
import type { StepRecord } from '../../model/events.js';
import { isOpen } from '../../model/finding.js';
import { isApproved } from '../../model/outcome.js';
import { MAIN, trackOf } from '../../model/state.js';
import { isDocument } from '../../model/track-kinds.js';
import { giveFocus, openTrack } from '../navigation.js';
import { spelledOut } from '../parts/hidden-characters.js';
import { Icon } from '../parts/icon.js';
import { Section } from '../parts/section.js';
import { Text } from '../parts/text.js';
import type { View } from '../view.js';
import { drawingOf, NODE } from './layout.js';
import { stepMark } from './steps.js';

/** The parts of a larger run: its documents, and its steps as a graph. Each opens its own page. */
export function Plan({ view }: { view: View }) {
  const { steps, tracks, job } = view.state;
  const planned = new Set([MAIN, ...steps.map(({ id }) => id)]);
  const documents = tracks.filter((track) => !planned.has(track.id) && isDocument(track));
  const approved = steps.filter(({ id }) => isApproved(trackOf(view.state, id)?.outcome)).length;
  return (
    <>
      {documents.length > 0 && (
        <Section title="Documents">
          <ol class="steps flowing">
            {documents.map(({ id }) => (
              <li key={id}>
                <Step view={view} step={{ id, title: 'document', dependencies: [] }} />
              </li>
            ))}
          </ol>
        </Section>
      )}
      {steps.length > 0 && (
        <Section
          title={job.workflow === 'deliver' ? 'Deliverables' : 'Plan'}
          aside={<span class="muted">{`${approved} of ${steps.length} approved`}</span>}
        >
          <Graph view={view} />
        </Section>
      )}
    </>
  );
}

function Graph({ view }: { view: View }) {
  const { steps, job } = view.state;
  // Deliverables only follow each other, which a list shows best.
  const drawing = useMemo(() => (job.workflow === 'deliver' ? undefined : drawingOf(steps)), [steps, job.workflow]);
  const px = (length: number) => `${length}px`;
  const nodes = steps.map((step, index) => {
    const corner = drawing?.corners[index];
    const style = corner && { left: px(corner.x), top: px(corner.y), width: px(NODE.width), height: px(NODE.height) };
    return (
      <li key={step.id} style={style}>
        <Step view={view} step={step} />
      </li>
    );
  });
  if (!drawing) return <ol class="steps flowing">{nodes}</ol>;
  return (
    <div class="graph box">
      <div style={{ width: px(drawing.width), height: px(drawing.height) }}>
        <svg width={drawing.width} height={drawing.height} aria-hidden="true">
          <marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
            <polygon points="0,0 6,3 0,6" />
          </marker>
          {drawing.edges.map(({ from, path }) => (
            <path key={path} d={path} class={isApproved(trackOf(view.state, from)?.outcome) ? 'met' : undefined} />
          ))}
        </svg>
        <ol class="steps">{nodes}</ol>
      </div>
    </div>
  );
}

function Step({ view, step: { id, title, dependencies } }: { view: View; step: StepRecord }) {
  const mark = stepMark(view, id);
  const open = trackOf(view.state, id)?.findings.filter(isOpen).length ?? 0;
  const state = `${mark.label}${open > 0 && mark.tone !== 'busy' ? `, ${open} open` : ''}`;
  const after = dependencies.length > 0 ? ` After ${dependencies.join(', ')}.` : '';
  const label = spelledOut(`${id}: ${title}. ${state}.${after}`);
  function show() {
    openTrack(id);
    giveFocus('back');
  }
  return (
    <button type="button" id={`step:${id}`} class={`step ${mark.tone}`} aria-label={label} title={label} onClick={show}>
      <Icon {...mark} />
      <span>
        <span class="step-title">
          <b class="role">
            <Text text={id} />
          </b>{' '}
          <Text text={title} />
        </span>
        <span class="clipped muted">{state}</span>
      </span>
    </button>
  );
}
