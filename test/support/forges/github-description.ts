// GitHub's own description of its REST API, from its npm package, as the judge of the product's requests and the mock's replies.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { execa } from 'execa';
import { testCache } from '../conda.js';

const VERSION = '24.0.0';
const FILE = 'package/generated/api.github.com.json';

interface Schema {
  $ref?: string;
  type?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
}

interface Body {
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  parameters?: { name: string; in: string; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, unknown>>;
}

/** The package unpacks to 400 MB, so only one of its files is kept. */
async function installed(): Promise<string> {
  const file = join(testCache, `github-openapi-${VERSION}.json`);
  if (existsSync(file)) return file;
  mkdirSync(testCache, { recursive: true });
  const cwd = mkdtempSync(join(testCache, 'github-openapi-'));
  await execa('npm', ['pack', '--silent', `@octokit/openapi@${VERSION}`], { cwd });
  await execa('tar', ['-xzf', `octokit-openapi-${VERSION}.tgz`, FILE], { cwd });
  renameSync(join(cwd, FILE), file);
  rmSync(cwd, { recursive: true });
  return file;
}

const BLANKS: Record<string, unknown> = { string: '', integer: 0, number: 0, boolean: false, array: [], object: {} };

export class GitHubDescription {
  readonly #ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
  readonly #resolved = new Map<string, Operation>();

  static async load(): Promise<GitHubDescription> {
    return new GitHubDescription(JSON.parse(readFileSync(await installed(), 'utf8')) as Document);
  }

  constructor(readonly document: Document) {}

  /** Throws unless the description allows this request. */
  checkRequest(route: string, query: URLSearchParams, body: unknown): void {
    const { parameters = [], requestBody } = this.#operation(route);
    for (const [name, value] of query) {
      const parameter = parameters.find((it) => it.in === 'query' && it.name === name);
      assert.ok(parameter, `${route} has no parameter "${name}".`);
      this.#check(route, parameter.schema, parameter.schema.type === 'integer' ? Number(value) : value);
    }
    const schema = requestBody?.content?.['application/json']?.schema;
    assert.equal(schema === undefined, body === undefined, `${route} is wrong to have a body, or to lack one.`);
    if (schema) this.#check(route, schema, body);
  }

  /** `known` with blanks for the other fields that GitHub always sends. Throws unless the description allows the result. */
  reply(route: string, status: number, known: unknown): unknown {
    const schema = this.#operation(route).responses[status]?.content?.['application/json']?.schema;
    assert.ok(schema, `${route} does not answer with ${status}.`);
    const whole = completed(schema, known);
    this.#check(route, schema, whole);
    return whole;
  }

  #check(route: string, schema: Schema, value: unknown): void {
    assert.ok(this.#ajv.validate(schema, value), `${route}: ${this.#ajv.errorsText()}`);
    assert.deepEqual(unknownFields(schema, value), [], `${route} has no such fields.`);
  }

  #operation(route: string): Operation {
    const [method = '', path = ''] = route.split(' ');
    const operation = this.#resolved.get(route) ?? this.#inlined(this.document.paths[path]?.[method.toLowerCase()]);
    assert.ok(operation, `GitHub has no ${route}.`);
    this.#resolved.set(route, operation);
    return operation;
  }

  /** Without references, and with OpenAPI's `nullable` only where JSON Schema's validator understands it. */
  #inlined<Part>(part: Part): Part {
    if (Array.isArray(part)) return part.map((item: unknown) => this.#inlined(item)) as Part;
    if (typeof part !== 'object' || part === null) return part;
    const { $ref, nullable, type, enum: choices } = part as Schema;
    const [, , kind = '', name = ''] = $ref?.split('/') ?? [];
    if ($ref) return this.#inlined(this.document.components[kind]?.[name]) as Part;
    const entries = Object.entries(part).filter(([key]) => !key.startsWith('example') && (key !== 'nullable' || type));
    const inlined = Object.fromEntries(entries.map(([key, value]) => [key, this.#inlined(value as unknown)]));
    if (nullable && choices) inlined.enum = [...choices, null];
    return (nullable && !type ? { anyOf: [{ type: 'null' }, inlined] } : inlined) as Part;
  }
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function completed(schema: Schema, known: unknown): unknown {
  const [alternative] = schema.oneOf ?? schema.anyOf ?? [];
  if (known === undefined && (schema.nullable || schema.type === 'null')) return null;
  if (known === undefined && alternative) return completed(alternative, known);
  const value = known === undefined ? (schema.enum?.[0] ?? BLANKS[schema.type ?? 'object']) : known;
  if (Array.isArray(value)) return value.map((item) => completed(schema.items ?? {}, item));
  if (!isObject(value)) return value;
  const names = [...Object.keys(value).filter((name) => value[name] !== undefined), ...(schema.required ?? [])];
  return Object.fromEntries(names.map((name) => [name, completed(schema.properties?.[name] ?? {}, value[name])]));
}

/** The description allows any further field, so a misspelt one would pass it. */
function unknownFields({ items, properties }: Schema, value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => unknownFields(items ?? {}, item));
  if (!isObject(value) || !properties) return [];
  return Object.entries(value).flatMap(([name, field]) => {
    const schema = properties[name];
    return schema ? unknownFields(schema, field) : [name];
  });
}
