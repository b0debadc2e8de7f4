// Putting a pull request's text into the repository's template. No box is ticked: that is a person's promise to make.
import MarkdownIt from 'markdown-it';

export type Parts = Record<'summary' | 'issue' | 'checks', string>;

/** The headings that each part belongs under. The first that fits is taken. */
const HEADINGS: [keyof Parts, RegExp][] = [
  ['issue', /\b(issues?|tickets?|closes|fixes)\b/i],
  ['checks', /\b(test(s|ed|ing)?|verif\w+|validat\w+|QA)\b/i],
  ['summary', /\b(summary|descri\w+|overview|what|why|purpose|motivation|proposed|changes|solution)\b/i],
];

/** These head a list of boxes or labels, as "What type of change is this?" does. */
const FOR_CHOICES = /\b(types?|kinds?|check ?list)\b/i;

/** The product never merges or approves, whatever a template for GitLab says. */
const FORBIDDEN_COMMAND = /^\/(merge|approve|rebase|ship)\b.*$/gim;

/** The template's sections with the parts in them. A summary that has no section goes first, and other parts last. */
export function fillTemplate(template: string, parts: Parts): string[] {
  const unplaced: Partial<Parts> = { ...parts };
  const text = template.replace(/^---\n[^]*?\n---\n/, '').replace(FORBIDDEN_COMMAND, '');
  const filled = sectionsOf(text).flatMap(({ heading, lines }) => {
    const name = HEADINGS.find(([name, words]) => words.test(heading) && unplaced[name])?.[0];
    if (!name || FOR_CHOICES.test(heading)) return [lines];
    const part = unplaced[name] ?? '';
    unplaced[name] = '';
    return [lines, part];
  });
  return [unplaced.summary ?? '', ...filled, unplaced.issue ?? '', unplaced.checks ?? ''].filter(Boolean);
}

function sectionsOf(text: string): { heading: string; lines: string }[] {
  const tokens = new MarkdownIt({ html: true }).parse(text, {});
  const starts = tokens.flatMap(({ type, map }, index) =>
    type === 'heading_open' && map ? [{ line: map[0], heading: tokens[index + 1]?.content ?? '' }] : [],
  );
  const lines = text.split('\n');
  return [{ line: 0, heading: '' }, ...starts].map(({ line, heading }, index) => ({
    heading,
    lines: lines.slice(line, starts[index]?.line).join('\n').trim(),
  }));
}
