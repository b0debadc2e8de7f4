import { useLayoutEffect } from 'preact/hooks';
import { canBeOverruled } from '../../model/approval.js';
import { isOpen, isProved, type Finding } from '../../model/finding.js';
import { oneLine } from '../../model/words.js';
import { ask, send } from '../host.js';
import { FINDING_MARKS, SEVERITY_MARKS } from '../marks.js';
import { giveFocus } from '../navigation.js';
import { Button } from '../parts/button.js';
import { spelledOut } from '../parts/hidden-characters.js';
import { Badge, Icon } from '../parts/icon.js';
import { InlineMarkdown } from '../parts/markdown.js';
import { NoteForm, openForm } from '../parts/note-form.js';
import { visible } from '../parts/text.js';
import { useSaved } from '../saved.js';
import { Conversation } from './conversation.js';
import { usePlaceOf } from './links.js';

/** What the user can do about a finding as the run stands. */
export interface Powers {
  dismiss: boolean;
  fix: boolean;
}

interface Props {
  finding: Finding;
  powers: Powers;
  /** Unique in the page, where a finding shows both in the list and in the diff. */
  anchor: string;
  startsOpen: boolean;
}

export function FindingCard({ finding, powers, anchor, startsOpen }: Props) {
  const [open = startsOpen, setOpen] = useSaved<boolean>(`open:${anchor}`);
  // A card that is being read does not fold itself because its finding was settled meanwhile.
  useLayoutEffect(() => {
    if (open) setOpen(true);
  }, [open, setOpen]);
  const { id, summary, raisedBy, status } = finding;
  const place = usePlaceOf(finding);
  const severity = SEVERITY_MARKS[finding.severity];
  return (
    <article
      id={anchor}
      class="finding box"
      tabIndex={-1}
      aria-label={spelledOut(`Finding ${id}: ${oneLine(summary)}`)}
    >
      <button type="button" class="row-line" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon {...(isOpen(finding) ? severity : FINDING_MARKS[status])} />
        <span class="row-title strong">
          <InlineMarkdown text={summary} />
        </span>
        <Badge {...FINDING_MARKS[status]} />
        <Icon icon={open ? 'chevron-down' : 'chevron-right'} tone="muted" />
      </button>
      <p class="facts">
        <span title={spelledOut(`Agents and reports call this finding ${id}`)}>{severity.label}</span>
        {finding.file !== undefined && (
          <Button look="link" hint="Open this line" onPress={() => ask({ type: 'open-finding', finding: id })}>
            {visible(place)}
          </Button>
        )}
        {isProved(finding) && <Fact icon="beaker" text="Reproduced by a test" />}
        {raisedBy.length > 1 && <Fact icon="organization" text={`${raisedBy.length} reviewers agree`} />}
        {finding.structural && <Fact icon="type-hierarchy" text="Structural" />}
        {isOpen(finding) && finding.triage === 'ask' && (
          <Fact icon="question" text="You will be asked before it is fixed" />
        )}
        {isOpen(finding) && finding.triage === 'leave' && <Fact icon="debug-pause" text="Left unfixed" />}
      </p>
      {open && <Conversation finding={finding} anchor={anchor} />}
      {open && <Actions {...{ finding, powers, anchor }} />}
    </article>
  );
}

const Fact = ({ icon, text }: { icon: string; text: string }) => (
  <span>
    <Icon icon={icon} /> {text}
  </span>
);

function Actions({ finding, powers, anchor }: Omit<Props, 'startsOpen'>) {
  const form = `dismiss:${anchor}`;
  const [draft] = useSaved<string>(`draft:${form}`);
  const unsettled = isOpen(finding) || finding.status === 'note';

  const dismissible = powers.dismiss && unsettled && canBeOverruled(finding);
  if (!dismissible && draft === undefined) return null;
  async function dismiss(reason: string) {
    const taken = await send({ type: 'dismiss', finding: finding.id, reason });
    if (taken) giveFocus(anchor);
    return taken;
  }
  return (
    <div class="finding-actions stack">
      <div class="buttons">
        {powers.fix && (
          <Button icon="wrench" onPress={() => send({ type: 'fix', findings: [finding.id] })}>
            Fix this
          </Button>
        )}
        <Button icon="circle-slash" onPress={() => openForm(form)}>
          Dismiss…
        </Button>
      </div>
      <NoteForm
        name={form}
        label="Reason for dismissing"
        placeholder="Why is this not a problem? Later reviews are told."
        submit="Dismiss finding"
        onSubmit={dismiss}
      />
    </div>
  );
}
