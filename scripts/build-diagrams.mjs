// Puts what a page needs to draw diagrams into dist/diagrams. The packages are 200 MB, and stay out of an install.
import { copyFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** Each comes ready for a page, and would take seconds to bundle again. */
const libraries = { mermaid: 'dist', vega: 'build', 'vega-lite': 'build' };

/** @param {string} outdir @returns {Promise<void>} */
export async function buildDiagrams(outdir) {
  await build({
    entryPoints: ['mermaid', 'vega', 'markmap'].map((name) => `server/browser/in-page/diagrams/${name}.ts`),
    outdir,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'chrome120',
  });
  for (const [name, folder] of Object.entries(libraries)) {
    await copyFile(`node_modules/${name}/${folder}/${name}.min.js`, `${outdir}/${name}.min.js`);
    await copyFile(`node_modules/${name}/LICENSE`, `${outdir}/${name}.LICENSE`);
  }
  await copyFile('node_modules/markmap-view/LICENSE', `${outdir}/markmap.LICENSE`);
}
