/** `{{name}}` in a test, a note or a program. */
export const placeholder = /\{\{\s*([^{}]+?)\s*\}\}/g;

export function placeholdersIn(text: string): string[] {
  return [...text.matchAll(placeholder)].map(([, name = '']) => name);
}

/** The `NAME` of the placeholder `secret:NAME`. */
export function secretNamed(name: string): string | undefined {
  return /^secret\s*:\s*(\w+)$/i.exec(name)?.[1];
}
