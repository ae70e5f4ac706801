// The operator's unpacked extensions, from CHROME_EXTENSIONS_DIR.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { chmod, cp, readdir, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../util/errors.ts';
import type { CdpSession } from '../cdp/session.ts';

const manifestFile = 'manifest.json';
/** Chrome allows comments in a manifest. */
const textOrComment = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;

const manifestSchema = z.looseObject({
  manifest_version: z.literal(3, 'must be 3: Chrome no longer runs older extensions'),
  /** The established server's way to say where it is wanted. */
  baas_enable_on: z.array(z.enum(['baas', 'readability'])).default(['baas']),
});

export interface Extension {
  folder: string;
  manifest: z.output<typeof manifestSchema>;
}

function readExtension(folder: string): Extension {
  const path = join(folder, manifestFile);
  if (!existsSync(path)) throw new Error(`${folder} is no unpacked extension: it has no ${manifestFile}.`);
  try {
    const json = readFileSync(path, 'utf8').replace(textOrComment, '$1').trim();
    return { folder, manifest: manifestSchema.parse(JSON.parse(json)) };
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new Error(`In ${path}: ${issue ? `${issue.path.join('.')} ${issue.message}` : messageOf(error)}`);
  }
}

/** Those in the folders of `directory`, or the one that it is itself. Throws if one cannot be used. */
export function readExtensions(directory: string): Extension[] {
  const root = resolve(directory);
  const folders = existsSync(join(root, manifestFile))
    ? [root]
    : readdirSync(root)
        .filter((name) => !/^[._]/.test(name))
        .map((name) => join(root, name))
        .filter((path) => statSync(path).isDirectory() || /\.(crx|zip)$/i.test(path));
  return folders.map(readExtension).filter(({ manifest }) => manifest.baas_enable_on.includes('baas'));
}

/** A copy keeps the modes of a read-only mount, and could then be neither changed nor removed. */
async function makeWritable(folder: string): Promise<void> {
  for (const name of ['.', ...(await readdir(folder, { recursive: true }))]) await chmod(join(folder, name), 0o700);
}

/** Each is copied into `scratch` first, since Chrome writes into an extension's folder. */
export async function loadExtensions(root: CdpSession, extensions: Extension[], scratch: string): Promise<void> {
  for (const { folder, manifest } of extensions) {
    const path = join(scratch, 'extensions', basename(folder));
    await cp(folder, path, { recursive: true, dereference: true });
    await makeWritable(path);
    // To Chrome our contexts are incognito, and only an extension that spans them works there.
    await writeFile(join(path, manifestFile), JSON.stringify({ ...manifest, incognito: 'spanning' }));
    await root.send('Extensions.loadUnpacked', { path, enableInIncognito: true }).catch((cause: unknown) => {
      throw new Error(`Chrome did not load the extension in ${folder}: ${messageOf(cause)}`, { cause });
    });
  }
}
