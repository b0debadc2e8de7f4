import { detectGates, type GivenGate } from '../../../../src/project/detect.js';
import { type Files, sourceOf } from '../support/files.js';

export const detect = (files: Files, given: GivenGate[] = []) => detectGates([sourceOf(files)], '.', given);

export const scripts = (all: Files, rest = {}): Files => ({
  'package.json': JSON.stringify({ scripts: all, ...rest }),
});
