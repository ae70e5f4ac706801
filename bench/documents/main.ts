// How the cost of a conversion grows with the file, and what conversions do to a browser session.
import { cpus } from 'node:os';
import { reportGrowth } from './growth.ts';
import { reportResponsiveness } from './responsiveness.ts';
import { samples } from './samples.ts';

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}\n`);
await reportGrowth(samples);
console.log();
await reportResponsiveness(samples);
