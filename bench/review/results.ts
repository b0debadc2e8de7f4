// The results folder: one file for each arm and case, so that a benchmark that was stopped goes on where it was.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Case, nameOf } from './cases.js';
import { type Review, reviewSchema } from './review.js';

const fileOf = (results: string, column: string, each: Case) => join(results, column, `${nameOf(each)}.json`);

export function savedReview(results: string, column: string, each: Case): Review | undefined {
  const file = fileOf(results, column, each);
  return existsSync(file) ? reviewSchema.parse(JSON.parse(readFileSync(file, 'utf8'))) : undefined;
}

export function saveReview(results: string, column: string, each: Case, review: Review): void {
  const file = fileOf(results, column, each);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(reviewSchema.parse(review), undefined, 2)}\n`);
}

export const columnsIn = (results: string): string[] =>
  readdirSync(results, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
