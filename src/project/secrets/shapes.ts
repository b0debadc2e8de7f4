// Secrets that can be told by their looks alone.
import { anyOf } from '../text.js';

export interface Shape {
  kind: string;
  /** The first group is what comes before the secret. The rest of the match is the secret. */
  pattern: RegExp;
}

const TOKENS = {
  'GitHub token': /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/,
  'GitLab token': /gl(?:pat|dt|rt)-[\w-]{20,}/,
  'model API key': /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|(?:hf|gsk)_[A-Za-z0-9]{30,}/,
  'Stripe key': /[sr]k_live_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}/,
  'AWS key id': /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  'Google key': /AIza[\w-]{35}|GOCSPX-[\w-]{28}/,
  'Slack token': /x(?:ox[abeoprs]|app)-\d[\w-]{10,}|hooks\.slack\.com\/services\/T[\w/]{20,}/,
  'registry token': /npm_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,}/,
  'service token': anyOf([
    /(?:lin_api|shp(?:at|ca|pa|ss)|dop_v1)_[A-Za-z0-9]{30,}/,
    /ops_ey[\w+/=-]{40,}|SG\.[\w-]{20,}\.[\w-]{20,}/,
  ]),
  'signed web token': /eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/,
};

/** At the start of a word, which in JSON may follow an escaped line end. */
const token = ({ source }: RegExp) => new RegExp(`()(?:(?<![\\w-])|(?<=\\\\[nrt]))(?:${source})`, 'g');

/** A key that was cut off has no last line, so this goes by what a key is made of, in a diff or in JSON too. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?:(?:[\s>#-]|\\[rn]){0,40}(?:[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]{1,15}(?=(?:[\s+>#]|\\[rn]){1,40}-{5,6}END)|\+?(?:Proc-Type|DEK-Info): [\w,-]+|\+(?=\s))){1,400}/g;

export const SHAPES: readonly Shape[] = [
  { kind: 'private key', pattern: PRIVATE_KEY },
  ...Object.entries(TOKENS).map(([kind, shape]) => ({ kind, pattern: token(shape) })),
  { kind: 'password in an address', pattern: /(:\/\/[^\s:/@"'\\]{0,100}:)[^\s/"'\\]{1,200}(?=@)/g },
  { kind: 'authorization header', pattern: /(\b(?:Bearer|[Aa]uthorization: (?:Basic|token)) )[\w.~+/=-]{20,}/g },
  { kind: 'AWS secret', pattern: /(secret_?access_?key\\?["']? {0,3}[:=] {0,3}\\?["']?)[A-Za-z0-9+/]{40}/gi },
  { kind: 'registry token', pattern: /(:_authToken=)[\w.+/=-]{16,}/g },
];
