import { writeFileSync } from 'node:fs';
import { generatedFiles } from './files.ts';

for (const [path, text] of Object.entries(generatedFiles())) {
  writeFileSync(path, text);
  console.log(`Wrote ${path}`);
}
