// The detached worker: node worker.js <common git folder> <run id>
import '../model/no-jit.js';
import * as z from 'zod';
import { serve } from './serve.js';
import { untilSignalled } from './signals.js';

const [commonDir, id] = z.tuple([z.string(), z.string()]).parse(process.argv.slice(2));
void serve(commonDir, id, { signal: untilSignalled(), isDetached: true });
