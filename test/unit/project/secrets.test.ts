import assert from 'node:assert/strict';
import { createHash, generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { maskedData, maskSecrets, secretsOfCommands } from '../../../src/project/secrets.js';
import { temporaryVariables } from './support/files.js';
import { findingsFor } from './support/tampering.js';

/** Made up here, so that this file holds nothing that looks like a secret. */
const noise = (length: number) =>
  ['a', 'b']
    .map((seed) => createHash('sha512').update(`${seed}${length}`).digest('base64'))
    .join('')
    .replace(/[^a-z\d]/gi, '')
    .slice(0, length);

const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString();
const GITHUB = `ghp_${noise(36)}`;

const SECRETS: Record<string, [before: string, secret: string, after: string]> = {
  GitHub: ['token = "', GITHUB, '"'],
  Anthropic: ['', `sk-ant-api03-${noise(93)}AA`, ''],
  Stripe: ['key: ', `sk_live_${noise(24)}`, ''],
  Slack: ['', `xoxb-${10 ** 10}-${noise(24)}`, ''],
  'an AWS key id': ['id=', `AKIA${noise(16).toUpperCase()}`, ''],
  'an AWS secret': ['AWS_SECRET_ACCESS_KEY=', noise(40), ''],
  'a database URL': ['postgres://app:', noise(18), '@db.acme.test/app'],
  'a variable in a command': ['DEPLOY_PASSWORD=', 'q7w8e9-r0t1y2u3', ' ./deploy.sh'],
  'an option in a command': ['publish --api-key ', 'k4j5h6g7f8d9s0', ''],
  'a constant': ["SIGNING_KEY = '", 'z1x2c3v4b5n6m7', "'"],
  'a web URL': ['https://deploy:', noise(19), '@git.acme.test/app'],
};

describe('maskSecrets', () => {
  const setVariables = temporaryVariables();

  for (const [kind, [before, secret, after]] of Object.entries(SECRETS))
    it(`masks ${kind}`, () =>
      assert.equal(maskSecrets(`a ${before}${secret}${after} z`), `a ${before}[masked]${after} z`));

  it('masks a private key: whole, cut off, in a diff and in JSON', () => {
    for (const text of [KEY, KEY.slice(0, 400), KEY.replace(/^/gm, '+'), JSON.stringify({ KEY })]) {
      const masked = maskSecrets(`${text}\nThe end.`);
      for (const line of KEY.split('\n').slice(1, -2)) assert.ok(!masked.includes(line), masked);
      assert.ok(masked.endsWith('The end.'));
    }
  });

  it("masks this process's secret variables, and no ordinary ones", () => {
    setVariables({
      DEPLOY_TOKEN: 'a "b" (c) 123',
      DB_PASSWORD: 'postgres',
      API_KEY_FILE: '/etc/app/keys',
      MONKEY: 'Capuchin 12',
    });
    assert.equal(maskSecrets(JSON.stringify(['a "b" (c) 123'])), '["[masked]"]');
    assert.equal(maskSecrets('postgres /etc/app/keys Capuchin 12'), 'postgres /etc/app/keys Capuchin 12');
  });

  it('leaves look-alikes', () => {
    const text = `task-${noise(40)} http://localhost:3000/@vite git@host:a/b ssh://git@host:22/a ${'0f'.repeat(20)} Bearer token`;
    assert.equal(maskSecrets(text), text);
  });

  it('leaves code that fetches a secret, and keys that are none', () => {
    const code = [
      'API_TOKEN=$(vault read token) run --token "$API_TOKEN" --password-file=/run/secrets/db',
      'SECRET_KEY=os.environ["SECRET_KEY"]',
      'connect(DB_PASSWORD=settings.database_password)',
      'CACHE_KEY=node-modules-v2',
      "STORAGE_KEY = 'editor.recent-files'",
      'https://user:${PASS}@acme.test',
    ].join('\n');
    assert.equal(maskSecrets(code), code);
  });

  it('masks a value from a command wherever it turns up', () => {
    const known = secretsOfCommands({ gates: [{ command: "LICENSE_KEY='plum and quince' npm test" }] });
    assert.deepEqual(maskedData({ output: ['401 for plum and quince.'] }, known), { output: ['401 for [masked].'] });
  });

  it('keeps JSON valid and the secret out of it, whatever surrounds it', () => {
    fc.assert(
      fc.property(fc.string(), fc.constantFrom(...Object.values(SECRETS)), fc.string(), (left, parts, right) => {
        const masked = maskSecrets(JSON.stringify({ text: `${left}\n${parts.join('')}\n${right}` }));
        assert.ok(!masked.includes(parts[1]));
        assert.deepEqual(Object.keys(JSON.parse(masked) as object), ['text']);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

describe('findTampering, on secrets', () => {
  const setVariables = temporaryVariables();

  it("raises the value of one of the user's secret variables, with its kind and its start", async () => {
    setVariables({ BILLING_TOKEN: 'plum-and-quince' });
    const [finding] = await findingsFor({}, { 'a.js': "pay('plum-and-quince');\n" });
    assert.match(finding?.evidence ?? '', /line 1 \(value of BILLING_TOKEN, starts with "plu"\)/);
  });

  for (const [kind, parts] of Object.entries({ ...SECRETS, 'a private key': ['', KEY, ''] as const })) {
    it(`raises ${kind}, without repeating it`, async () => {
      const findings = await findingsFor({ 'a.txt': 'one\n' }, { 'a.txt': `one\n${parts.join('')}\n` });
      assert.deepEqual(
        findings.map(({ file, line }) => [file, line]),
        [['a.txt', 2]],
      );
      assert.ok(!JSON.stringify(findings).includes(parts[1].slice(-16)));
    });
  }

  it('is not switched off by a comment, and tells files apart', async () => {
    const edits = { 'a.js': `// not a secret: ${GITHUB}\n`, 'b/.npmrc': `\n//host/:_authToken=${noise(30)}\n` };
    assert.deepEqual(
      (await findingsFor({}, edits)).map(({ file, line }) => [file, line]),
      [
        ['a.js', 1],
        ['b/.npmrc', 2],
      ],
    );
  });

  it('allows placeholders, local addresses, and a secret that only moved', async () => {
    const examples = `AKIAIOSFODNN7EXAMPLE\npostgres://app:${noise(12)}@localhost/app\nhttps://user:\${PASS}@acme.test\n`;
    assert.deepEqual(
      await findingsFor({ 'a.js': `f('${GITHUB}');\n` }, { 'a.js': examples, 'b.js': `g("${GITHUB}")\n` }),
      [],
    );
  });
});
