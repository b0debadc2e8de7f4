import * as z from 'zod';
import { LIMITS } from '../../../model/limits.js';

export type Combination = Record<string, unknown>;

const combinations = z.array(z.record(z.string(), z.unknown())).catch([]);
const matrixSchema = z.looseObject({ include: combinations, exclude: combinations });

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Every choice of one value for each key. */
export function product(axes: Record<string, unknown>): Combination[] {
  let all: Combination[] = [{}];
  for (const [key, values] of Object.entries(axes))
    all = all
      .flatMap((some) => [values].flat().map((value) => ({ ...some, [key]: value })))
      .slice(0, LIMITS.matrixJobs);
  return all;
}

/** The jobs of a GitHub matrix. An axis that CI computes keeps its expression as its one value. */
export function combinationsOf(matrix: unknown): Combination[] {
  const { include, exclude, ...axes } = matrixSchema.safeParse(matrix).data ?? matrixSchema.parse({});
  const isExcluded = (it: Combination) =>
    exclude.some((rule) => Object.keys(rule).every((key) => isSame(it[key], rule[key])));
  const original = Object.keys(axes).length > 0 ? product(axes).filter((it) => !isExcluded(it)) : [];
  const added: Combination[] = [];
  for (const extra of include) {
    const fitting = original.filter((it) =>
      Object.keys(extra).every((key) => !(key in axes) || isSame(it[key], extra[key])),
    );
    for (const it of fitting) Object.assign(it, extra);
    if (fitting.length === 0) added.push(extra);
  }
  const all = [...original, ...added];
  return all.length > 0 ? all : [{}];
}

/** A toolchain that is not released, or not the usual one. */
export const UNUSUAL_TOOLCHAIN =
  /^(nightly|beta|miri|head|pypy|jruby|truffleruby)\b|^pypy|-(dev|head|nightly)$|canary|^3\.\d+t$|^\w+-(unknown|pc|apple|linux)-/;

const TOOLCHAIN_KEY =
  /version|^(os|node|py(thon)?|go|rust|ruby|php|java|jdk|dotnet|toolchain|compiler|cc|cxx|arch|gemfile|experimental)$/i;

const isUnusual = (value: unknown): boolean => typeof value === 'string' && UNUSUAL_TOOLCHAIN.test(value);

/**
 * A gate runs once, with this machine's toolchain and the locked dependencies. So the jobs that differ only in versions
 * form one group, which does the same work, and those for unusual toolchains are left out.
 */
export function groupedByWork(all: readonly Combination[]): Combination[][] {
  const usual = all.filter((it) => !Object.values(it).some(isUnusual));
  const groups = new Map<string, Combination[]>();
  for (const combination of usual.length > 0 ? usual : all.slice(0, 1)) {
    const work = Object.entries(combination).filter(
      ([key, value]) => !TOOLCHAIN_KEY.test(key) && !/^[^/]*\d\.[\dx]|@\d/.test(JSON.stringify(value)),
    );
    const key = JSON.stringify(work);
    groups.set(key, [...(groups.get(key) ?? []), combination]);
  }
  return [...groups.values()];
}
