// GitHub's `${{ … }}`, as far as they can be known before a pull request exists.
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import * as z from 'zod';

export type Context = Record<'github' | 'runner' | 'matrix' | 'env' | 'inputs', Record<string, unknown>>;

/** The steps before have passed. */
const STATUS = new Map(
  Object.entries({ success: true, always: true, failure: false, cancelled: false, hashfiles: true }).map(
    ([name, value]) => [name, { name, minArgs: 0, maxArgs: 255, call: () => new data.BooleanData(value) }],
  ),
);

const EXPRESSION = /\$\{\{(.*?)\}\}/gs;
/** Values that exist only while CI runs. */
const RUN_TIME = /\b(steps|needs|job|jobs|strategy|vars|secrets)(\.[\w*-]+|\[[^\]]*\])+/g;
const UNKNOWN_DETAIL = /\b(github\.(?!(workspace|event_name)\b)|runner\.(?!os\b))/;

function evaluate(expression: string, context: Context): data.ExpressionData | undefined {
  try {
    const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), [...STATUS.values()]).parse();
    const values = z.instanceof(data.Dictionary).parse(JSON.parse(JSON.stringify(context), data.reviver));
    return new Evaluator(tree, values, STATUS).evaluate();
  } catch {
    return undefined; // GitHub would refuse it too, or it is newer than this parser
  }
}

/** Whether a condition can hold on a pull request in the project's own repository. In doubt, it can. */
export function mayHold(condition: string | undefined, context: Context): boolean {
  if (condition === undefined) return true;
  const expression = condition
    .replace(EXPRESSION, '($1)')
    .replace(/github\.repository(_owner)? *([=!])= *'[^']*'/g, "'' $2= ''");
  return ["'true'", "'false'", "'success'", "''"].some((guess) => {
    const result = evaluate(`!!(${expression.replace(RUN_TIME, guess)})`, context);
    return result?.coerceString() !== 'false';
  });
}

/** Puts in the values that are known. The others stay as they are written. */
export const interpolate = (text: string, context: Context): string =>
  text.replace(EXPRESSION, (written, expression: string) =>
    UNKNOWN_DETAIL.test(expression) ? written : (evaluate(expression, context)?.coerceString() ?? written),
  );

export const isUnresolved = (text: string): boolean => text.includes('${{');

export const secretsIn = (texts: readonly string[]): string[] =>
  texts.flatMap((text) => [...text.matchAll(/\$\{\{[^}]*\bsecrets[.[]'?([\w-]+)/g)].map(([, name = '']) => name));
