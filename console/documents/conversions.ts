import type { Conversion } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { asError, useAction } from '../lib/requests.ts';
import { useCell } from '../lib/work.ts';

/** A file, or the address of one. */
export type Source = File | string;

/** Pending until it has a result or an error. */
export interface Item {
  source: Source;
  password?: string;
  result?: Conversion & { ms: number };
  error?: Error;
}

interface Conversions {
  items: Item[];
  /** Replaces the current items. */
  convert(sources: Source[]): void;
  unlock(item: Item, password: string): void;
  /** Removes the pending items. */
  cancel(): void;
}

const isWaiting = ({ result, error }: Item): boolean => !result && !error;

export function nameOf(source: Source): string {
  return typeof source === 'string' ? source : source.name;
}

/** Converts one file at a time, and keeps going when the user leaves the page. */
export function useConversions({ article }: { article: boolean }): Conversions {
  const api = useApi();
  const [items, kept] = useCell<Item[]>('documents', []);
  const replace = (old: Item, item: Item): void => kept.set(kept.get().map((one) => (one === old ? item : one)));

  async function converted({ source, password }: Item, signal: AbortSignal): Promise<Item> {
    const startedAt = performance.now();
    const input =
      typeof source === 'string'
        ? { url: source }
        : { name: source.name, bytes: new Uint8Array(await source.arrayBuffer()) };
    const conversion = await api.convert(input, { article, password, signal });
    return { source, result: { ...conversion, ms: performance.now() - startedAt } };
  }

  const work = useAction(
    async (signal) => {
      for (const item of kept.get().filter(isWaiting)) {
        const { source } = item;
        const done = await converted(item, signal).catch((thrown) => ({ source, error: asError(thrown) }));
        signal.throwIfAborted();
        replace(item, done);
      }
    },
    { keptAs: 'documents-work' },
  );

  return {
    items,
    convert(sources) {
      kept.set(sources.map((source) => ({ source })));
      work.run();
    },
    unlock(item, password) {
      replace(item, { source: item.source, password });
      work.run();
    },
    cancel() {
      work.cancel();
      kept.set(kept.get().filter((item) => !isWaiting(item)));
    },
  };
}
