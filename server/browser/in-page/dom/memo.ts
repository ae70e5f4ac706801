const caches: Map<unknown, unknown>[] = [];

/** Remembers results until `forgetAll`. A page cannot change during a synchronous call, but it can between two. */
export function memoized<K, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  caches.push(cache);
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) {
      value = compute(key);
      cache.set(key, value);
    }
    return value;
  };
}

export function forgetAll(): void {
  for (const cache of caches) cache.clear();
}
