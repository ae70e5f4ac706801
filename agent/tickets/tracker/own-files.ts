// Our own files are known again by their names. The account cannot tell: it is often a person's too.

export type OwnFile = 'report.html' | 'screenshot.jpg' | 'before.jpg';

export function ownFileName(runId: string, part: OwnFile): string {
  return `baas-${runId}-${part}`;
}

/** The run that attached a file, if one did. */
export function runOfFile(name: string): string | undefined {
  return /^baas-([\w-]+)-(?:report|screenshot|before)(?: \([\w-]+\))?\.(?:html|jpg|zip)$/.exec(name)?.[1];
}
