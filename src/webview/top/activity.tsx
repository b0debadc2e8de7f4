import { useLayoutEffect, useRef } from 'preact/hooks';
import { waitingUntilOf } from '../../model/life.js';
import { speakerOf } from '../../model/remark-words.js';
import { MAIN, type Call } from '../../model/state.js';
import { Callout } from '../parts/callout.js';
import { Elapsed } from '../parts/elapsed.js';
import { Icon, SPINNER } from '../parts/icon.js';
import { LogButton } from '../parts/log-button.js';
import { Aside, Code, Text } from '../parts/text.js';
import type { View } from '../view.js';
import { SettingButton } from './setting-button.js';

/** What agents and gates are doing at this moment. */
export function Activity({ view: { state, status, id } }: { view: View }) {
  if (status !== 'running') return null;
  const until = waitingUntilOf(state);
  const live = (work: { track: string; endedAt?: number }) =>
    work.endedAt === undefined && (id === MAIN || work.track === id);
  const calls = state.calls.filter(live);
  const gates = state.gateRuns.filter(live);
  const where = (track: string) => (track === id ? '' : ` on ${track}`);
  return (
    <>
      {until && <Waiting until={until} />}
      {calls.length + gates.length > 0 && (
        <section class="box" aria-label="Working now">
          {calls.map((call) => (
            <div key={`call ${call.id}`} class="row">
              <div class="row-head">
                <div class="row-line">
                  <Icon icon={SPINNER} tone="busy" />
                  <span class="row-title">
                    <b class="role">{speakerOf(call.role)}</b>
                    <Text text={where(call.track)} />
                    <Aside>{call.agent}</Aside>
                    <Aside>
                      <Elapsed from={call.at} to={undefined} />
                    </Aside>
                  </span>
                </div>
                <LogButton call={call} />
              </div>
              {call.activity.length > 0 && <Stream call={call} />}
            </div>
          ))}
          {gates.map((gate) => (
            <div key={`gate ${gate.id}`} class="row row-line">
              <Icon icon={SPINNER} tone="busy" />
              <span class="row-title">
                <b class="role">{gate.name} gate</b>
                <Text text={where(gate.track)} /> <Code text={gate.command} />
                <Aside>
                  <Elapsed from={gate.at} to={undefined} />
                </Aside>
              </span>
            </div>
          ))}
        </section>
      )}
    </>
  );
}

/** Follows the newest line, unless the user has scrolled back. */
function Stream({ call }: { call: Call }) {
  const box = useRef<HTMLDivElement>(null);
  const before = box.current;
  const following = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 8;
  useLayoutEffect(() => {
    if (following) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [call.activity]);
  return (
    <div
      ref={box}
      class="stream"
      role="log"
      aria-live="off"
      aria-label={`What the ${speakerOf(call.role)} is doing`}
      tabIndex={0}
    >
      {call.activity.map((line, index) => (
        <div key={index}>
          <Text text={line} />
        </div>
      ))}
    </div>
  );
}

function Waiting({ until }: { until: number }) {
  const time = new Date(until).toLocaleString(undefined, { weekday: 'long', hour: 'numeric', minute: '2-digit' });
  return (
    <Callout tone="warn" icon="watch" title="The agents are out of quota">
      <p>The run tries again by itself on {time}, even if you close the editor.</p>
      <div class="buttons">
        <SettingButton setting="agents" />
      </div>
    </Callout>
  );
}
