// @ts-check
// Vitest's own JSON leaves out the errors that belong to no test.
import { writeFileSync } from 'node:fs';

/** @param {unknown} _files @param {{ message?: string }[]} [errors] */
function noteErrors(_files, errors = []) {
  const file = process.env.ADVERSARIAL_TEST_ERRORS;
  if (file && errors.length > 0) writeFileSync(file, errors.map(({ message }) => message).join('\n'));
}

export default class {
  /** Until Vitest 3. */
  onFinished = noteErrors;
  onTestRunEnd = noteErrors;
}
