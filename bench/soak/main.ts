// Usage: npm run bench:soak -- [PROGRAMS] [faults|hostile]
const parts = { faults: () => import('./load.ts'), hostile: () => import('./neighbours.ts') };
const [programs = '1', only] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(programs) || (only && !Object.hasOwn(parts, only))) {
  console.error('Usage: npm run bench:soak -- [PROGRAMS] [faults|hostile]');
  process.exit(2);
}
for (const [name, run] of Object.entries(parts)) {
  if (only && only !== name) continue;
  console.log(`\n${name}`);
  await run();
}
