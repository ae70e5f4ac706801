// What a model once learned of an app's tests. It is kept so that anyone can measure reruns, with no model.
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Adds an app's memory and plans to a project, and keeps what the project has learned by itself. */
export async function copyLearned(app: string, projectDir: string): Promise<void> {
  const learned = fileURLToPath(new URL(`learned/${app}`, import.meta.url));
  if (!existsSync(learned))
    throw new Error(`No memory is kept for ${app}. Configure a model, and leave out --learned.`);
  await cp(learned, join(projectDir, 'qa'), { recursive: true, force: false });
}
