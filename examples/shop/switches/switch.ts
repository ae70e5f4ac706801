/** A change to the app's source, made while it is built. The app itself knows nothing of switches. */
export interface Edit {
  /** A file under app/, or a folder if it ends in a slash. */
  in: string;
  /** Text must occur exactly once, however it is wrapped. A pattern must occur at least once. */
  from: string | RegExp;
  /** `$&` is the text that was found. */
  to: string;
}

export interface Switch {
  name: string;
  description: string;
  edits: Edit[];
}

export interface Bug extends Switch {
  /** The file under qa/tests/, without its extension, and the step, counted from 1, that has to fail. */
  caughtBy: { test: string; step: number };
}

export const addStyles = (rules: string): Edit => ({ in: 'web/styles.css', from: /$/g, to: rules });

export function named<T extends Switch>(switches: T[], name: string, kind: string): T {
  const found = switches.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`The shop has no ${kind} called "${name}". To see them all: npm run shop -- --list`);
  return found;
}

/** Applies the switches' edits to sources by path, and throws if one of them no longer fits. */
export function applySwitches(sources: ReadonlyMap<string, string>, switches: Switch[]): Map<string, string> {
  const edited = new Map(sources);
  for (const { name, edits } of switches) {
    for (const edit of edits) {
      const pattern = typeof edit.from === 'string' ? ignoringWrapping(edit.from) : edit.from;
      let places = 0;
      for (const [path, source] of edited) {
        if (!path.startsWith(edit.in)) continue;
        places += source.match(pattern)?.length ?? 0;
        edited.set(path, source.replace(pattern, edit.to));
      }
      if (places === 0 || (places > 1 && typeof edit.from === 'string')) {
        throw new Error(
          `The switch "${name}" found ${places} places for ${edit.from} in app/${edit.in}. ` +
            'Another switch may change the same code; if none does, update this one.',
        );
      }
    }
  }
  return edited;
}

function ignoringWrapping(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'g');
}
