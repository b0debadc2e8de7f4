import { forgeKindSchema } from './forge.js';
import * as z from 'zod';
import { registrySchema } from './providers.js';

const text = z.string();
const number = z.number();
const toggle = z.boolean();

/** Options as a journal stores them, so these keys never change. options.ts names their flags; flags.ts checks input. */
export const optionsSchema = z
  .object({
    feature: text,
    out: text,
    devCmd: text,
    reviewCmd: z.array(text),
    arbiterCmd: text,
    validatorCmd: text,
    devModel: text,
    devEffort: text,
    reviewModel: text,
    reviewEffort: text,
    confinement: z.enum(['no-shell', 'none']),
    allow: z.array(text),
    buildCmd: text,
    testCmd: text,
    gate: z.array(text),
    formatCmd: text,
    setupCmd: text,
    stepTestCmd: text,
    gateConcurrency: number,
    copy: z.array(text),
    exclude: z.array(text),
    includeUncommitted: toggle,
    maxLoops: number,
    timeout: number,
    noArbiter: toggle,
    noMerge: toggle,
    tag: toggle,
    providerConfig: text,
    force: toggle,
    forceProvider: z.array(text),
    wait: toggle,
    maxCost: number,
    retries: number,
    concurrency: number,
    maxInputChars: number,
    maxOutputChars: number,
    yes: toggle,
    notifyCmd: text,
    failOn: text,
    html: toggle,
    sarif: toggle,
    showCosts: toggle,
    language: text,
    lens: z.array(text),
    base: text,
    fix: toggle,
    push: toggle,
    pr: toggle,
    post: toggle,
    watch: toggle,
    forge: forgeKindSchema,
    output: text,
    deepResearch: toggle,
    researchCmd: text,
    researchMaxQueries: number,
    researchMaxResults: number,
    researchTimeout: number,
    delegated: toggle,
    delegatedConcurrency: number,
  })
  .partial();
export type Flags = z.infer<typeof optionsSchema>;

export const gateSchema = z.object({
  name: text,
  /** Proofs run with a gate of the kind `test`. */
  kind: z.enum(['build', 'test', 'check']),
  command: text,
  source: z.enum(['flag', 'configuration', 'detected']),
  /** The names of earlier gates that must pass first, in the same worktree. */
  needs: z.array(text).optional(),
  /** The file from which it was detected. */
  foundIn: text.optional(),
});
export type Gate = z.infer<typeof gateSchema>;

/** A check of the project's own that is no gate. If it `holds`, an approval without it waits for Accept. */
const skippedCheckSchema = z.object({ name: text, step: text, foundIn: text, why: text, holds: toggle });
export type SkippedCheck = z.infer<typeof skippedCheckSchema>;

/** Options once flags, environment, configuration and detection have had their say. */
export const settingsSchema = optionsSchema
  .required({ feature: true, out: true, maxLoops: true, timeout: true, retries: true, concurrency: true })
  .extend({
    gates: z.array(gateSchema),
    skippedChecks: z.array(skippedCheckSchema).optional(),
    /** The project has a build manifest, yet no gate was found or given. */
    foundNoGate: toggle.optional(),
    /** The subfolders in which gates run. */
    projectFolders: z.array(text).optional(),
    registry: registrySchema,
    /** `text` is a user's own lens; a built-in one is a persona. */
    lenses: z.array(z.object({ name: text, text: text.optional() })),
    /** Commands that the repository's configuration brought in, which the user confirms once. */
    repositoryCommands: z.array(text),
  });
export type Settings = z.infer<typeof settingsSchema>;
