import type { StoredDatabase, StoredKeyPath, StoredRecord, StoredStore } from '../../../../sdk/protocol.ts';
import type { DatabaseReading, DatabaseSize } from '../contract.ts';
import { decode, type Encoded, encode, isJson, NotPortable } from './stored-values.ts';

/** Read a few at a time, so that a large database is given up before it is all in memory. */
const batchRecords = 50;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

function keyPathOf({ keyPath }: IDBObjectStore | IDBIndex): StoredKeyPath {
  return Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };
}

/** As the server counts them in a request: one for each item, and one more for each list or object. */
function valuesIn(json: unknown): number {
  if (typeof json !== 'object' || json === null) return 1;
  return Object.values(json).reduce((sum: number, item) => sum + valuesIn(item), 2);
}

async function* recordsOf(database: IDBDatabase, name: string): AsyncGenerator<StoredRecord> {
  for (let range: IDBKeyRange | undefined; ; ) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([
      resultOf(store.getAllKeys(range, batchRecords)),
      resultOf(store.getAll(range, batchRecords)),
    ]);
    for (const [at, key] of keys.entries()) {
      const value: unknown = values[at];
      const ownKey = store.keyPath === null && (isJson(key) ? { key } : { keyEncoded: await encode(key) });
      yield { ...ownKey, ...(isJson(value) ? { value } : { valueEncoded: await encode(value) }) };
    }
    if (keys.length < batchRecords) return;
    range = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
}

export async function listDatabases(): Promise<string[]> {
  return (await indexedDB.databases()).flatMap(({ name }) => name ?? []).sort();
}

export async function readDatabase(name: string, most: DatabaseSize): Promise<DatabaseReading> {
  const size = { chars: 0, values: 0 };
  const count = <T>(part: T): T => {
    size.chars += JSON.stringify(part).length;
    size.values += valuesIn(part);
    if (size.chars > most.chars || size.values > most.values) throw new NotPortable('it is too large');
    return part;
  };
  const opening = indexedDB.open(name);
  // It has been deleted meanwhile, and opening must not make it anew.
  opening.onupgradeneeded = (): void => opening.transaction?.abort();
  let database: IDBDatabase | undefined;
  try {
    database = await resultOf(opening);
    const stores: StoredStore[] = [];
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      const indexes = [...store.indexNames]
        .map((indexName) => store.index(indexName))
        .map((index) => ({
          name: index.name,
          ...keyPathOf(index),
          multiEntry: index.multiEntry,
          unique: index.unique,
        }));
      const records: StoredRecord[] = [];
      stores.push(
        count({ name: storeName, autoIncrement: store.autoIncrement, ...keyPathOf(store), indexes, records }),
      );
      for await (const record of recordsOf(database, storeName)) records.push(count(record));
    }
    return { database: { name, version: database.version, stores }, size };
  } catch (error) {
    if (error instanceof NotPortable || error instanceof DOMException) return { problem: error.message };
    throw error;
  } finally {
    database?.close();
  }
}

async function decoded(plain: unknown, encoded: unknown): Promise<unknown> {
  return encoded === undefined ? plain : decode(encoded as Encoded);
}

/** Gives what is wrong with it, if it cannot be stored. */
export async function writeDatabase({ name, version, stores }: StoredDatabase): Promise<string | null> {
  try {
    const fills: ((database: IDBDatabase) => void)[] = [];
    // A transaction ends when it is left waiting, so all is decoded first.
    for (const { name: storeName, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
      const pairs = await Promise.all(
        records.map((one) => Promise.all([decoded(one.value, one.valueEncoded), decoded(one.key, one.keyEncoded)])),
      );
      fills.push((database) => {
        const store = database.createObjectStore(storeName, { autoIncrement, keyPath: keyPathArray ?? keyPath });
        for (const { name: indexName, multiEntry, unique, ...path } of indexes)
          store.createIndex(indexName, path.keyPathArray ?? path.keyPath ?? '', { multiEntry, unique });
        for (const [value, key] of pairs) store.put(value, key as IDBValidKey | undefined);
      });
    }
    const opening = indexedDB.open(name, version);
    const filled = new Promise<void>((resolve, reject) => {
      opening.addEventListener('success', () => reject(new Error('it is there twice')));
      opening.onupgradeneeded = (): void => {
        try {
          for (const fill of fills) fill(opening.result);
          resolve();
        } catch (error) {
          reject(error);
        }
      };
    });
    const [database] = await Promise.all([resultOf(opening), filled]);
    database.close();
    return null;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}
