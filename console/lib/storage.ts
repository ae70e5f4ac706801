type Shelf = 'localStorage' | 'sessionStorage';

const prefix = 'baas.1.';

/** Storage may be blocked or full. The console still works then, but saves nothing. */
function withShelf<Result>(shelf: Shelf, use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(window[shelf]);
  } catch {
    return undefined;
  }
}

export function recall(shelf: Shelf, name: string): string | undefined {
  return withShelf(shelf, (storage) => storage.getItem(prefix + name)) ?? undefined;
}

export function keep(shelf: Shelf, name: string, value: string | undefined): void {
  withShelf(shelf, (storage) =>
    value === undefined ? storage.removeItem(prefix + name) : storage.setItem(prefix + name, value),
  );
}

/** Removes only the console's entries, since another app may share the origin. */
export function forgetAll(shelf: Shelf): void {
  withShelf(shelf, (storage) => {
    for (const name of Object.keys(storage)) if (name.startsWith(prefix)) storage.removeItem(name);
  });
}
