// The queue's own process: node queue.js <common git folder>
import '../../model/no-jit.js';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { detachedWorker } from '../launch.js';
import { Runs } from '../runs.js';
import { serveQueue } from './serve.js';

const commonDir = z.string().parse(process.argv[2]);
const launch = detachedWorker(fileURLToPath(new URL('worker.js', import.meta.url)));
void serveQueue(new Runs({ checkout: commonDir, commonDir }, launch));
