// How the cost of a conversion grows with the file.
import { cpus } from 'node:os';
import { reportGrowth } from './growth.ts';
import { samples } from './samples.ts';

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}\n`);
await reportGrowth(samples);
