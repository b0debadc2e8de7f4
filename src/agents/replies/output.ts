// Tells what an agent said itself from what it echoed or quoted.
import { stripVTControlCharacters } from 'node:util';
import { objectsIn, type Fields, type FoundObject } from './loose-json.js';

export interface ReplyContext {
  prompt: string;
  /** Other untrusted text that the agent saw, such as a diff that was too large for the prompt. */
  quotable?: readonly string[];
  /** What the call's context file holds, which an agent may print. */
  contextText?: string;
  /** The text is only the end of a longer output. */
  clipped?: boolean;
}

export interface Candidate extends FoundObject {
  /** It may be a part of a larger object that could not be read. */
  embedded: boolean;
}

/** A shorter prompt could turn up in a reply by chance. */
const SHORTEST_ECHO = 40;
/** How much is looked at around an object, and how much of it is looked for in a quotation. */
const WINDOW = 400;
const FILLER = String.raw`(?:[^a-z\d{}\u00c0-\u2000\u3000-\uffff]|\\[nrt]){0,200}`;

const plain = (text: string): string => stripVTControlCharacters(text).replaceAll('\r\n', '\n').trim();

export class Output {
  /** Without colours, and without echoes of the whole prompt or context file. */
  readonly text: string;
  private readonly quoted = new Map<string, boolean>();
  private reasoningTags?: RegExpExecArray[];

  constructor(
    raw: string,
    private readonly context: ReplyContext,
  ) {
    const echoes = [context.prompt, context.contextText ?? '']
      .filter((given) => given.length <= raw.length * 2)
      .map(plain)
      .filter((given) => given.length >= SHORTEST_ECHO);
    this.text = echoes.reduce((text, echo) => text.replaceAll(echo, '\n'), plain(raw)).trim();
  }

  /** The objects that `matter`, and any that ends the reading: one that is cut off, or too deep. */
  *candidates(matter: (fields: Fields) => boolean): Generator<Candidate> {
    // The rest of a line on which JSON broke, or which began before the clip, may be inside a string.
    let doubtfulUntil = this.context.clipped ? this.lineEnd(0) : 0;
    for (const found of objectsIn(this.text)) {
      if (found.flaw === 'cut' || found.flaw === 'deep' || matter(found.fields)) {
        yield { ...found, embedded: found.start < doubtfulUntil || this.hasJsonAround(found) };
      }
      const brokeInside = found.flaw === 'broken' && this.text[found.end] !== '{';
      if (brokeInside && found.end > doubtfulUntil && /^\{\s*["']/.test(this.excerpt(found))) {
        doubtfulUntil = this.lineEnd(found.end);
      }
    }
  }

  /** The object is all that was said, but for a code fence. */
  isWhole({ start, end }: FoundObject): boolean {
    const around = this.text.slice(0, start) + this.text.slice(end);
    return !this.context.clipped && around.length < WINDOW && /^[\s`~]*(?:json[c5]?[\s`~]*)?$/i.test(around);
  }

  /** The object is also in what the agent was given, whatever the spacing, the quotes or a diff's margin. */
  isQuoted(found: FoundObject): boolean {
    const words = this.excerpt(found).replace(/\\[nrt]/g, ' ');
    const source = (words.match(/[a-z\d\u00c0-\u2000\u3000-\uffff]+|[{}]/gi) ?? [])
      .map((word) => word.replace(/[{}]/, '\\$&'))
      .join(FILLER);
    if (!this.quoted.has(source)) {
      const pattern = new RegExp(source, 'i');
      const given = [this.context.prompt, ...(this.context.quotable ?? [])];
      this.quoted.set(
        source,
        given.some((text) => pattern.test(text)),
      );
    }
    return this.quoted.get(source) === true;
  }

  /** The object is in a model's reasoning, or is set off from other words as a quotation, a comment or a diff's line. */
  isAside({ start, end }: FoundObject): boolean {
    const tags = (this.reasoningTags ??= [...this.text.matchAll(/<(\/?)(?:think(?:ing)?|reasoning)>/gi)]);
    const outside = tags.filter(({ index }) => index < start || index >= end);
    // Some models leave the opening tag out, and one that was cut off has no closing tag.
    const [before, after] = [outside.findLast(({ index }) => index < start), outside.find(({ index }) => index >= end)];
    if (before?.[1] === '' || after?.[1] === '/') return true;
    const margin = this.text.slice(Math.max(0, start - WINDOW), start);
    return (
      /(?:^|\n)[ \t]*(?:>+|\+|\/\/)[ \t]*$/.test(margin) && /\p{L}/u.test(margin + this.text.slice(end, end + WINDOW))
    );
  }

  /** The text around these objects, which are in order. */
  without(objects: readonly FoundObject[]): string {
    const starts = [...objects.map(({ start }) => start), this.text.length];
    return starts.map((start, index) => this.text.slice(objects[index - 1]?.end ?? 0, start)).join('\n');
  }

  private hasJsonAround({ start, end }: FoundObject): boolean {
    const before = this.text.slice(Math.max(0, start - WINDOW), start);
    const after = this.text.slice(end, end + WINDOW);
    const isField = /["']:\[?\s*$/.test(before.replaceAll(' ', '')) && /^\s*[,\]}]|^\s*$/.test(after);
    const goesOn = /^\s*,\s*["']\w+["']\s*:|^[^\n{]*"\s*[,:}]/.test(after);
    return isField || goesOn || (this.context.clipped === true && /^\s*["'\]},]/.test(after));
  }

  private excerpt({ start, end }: FoundObject): string {
    return this.text.slice(start, Math.min(end, start + WINDOW));
  }

  private lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }
}
