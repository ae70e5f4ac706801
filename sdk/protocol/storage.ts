// Cookies, web storage and IndexedDB.

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path?: string;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
  /** Seconds since 1970, or -1 for a cookie that ends with the session. */
  expires?: number;
}

export interface StorageItem {
  name: string;
  value: string;
}

/** A login to carry from one browser to another: what `getStorageState()` returns. */
export interface StorageState {
  cookies: Cookie[];
  origins: {
    origin: string;
    localStorage: StorageItem[];
    sessionStorage?: StorageItem[];
    indexedDB?: StoredDatabase[];
  }[];
}

/** A database of IndexedDB, in the form that Playwright's storage states have too. */
export interface StoredDatabase {
  name: string;
  version: number;
  stores: StoredStore[];
}

export interface StoredKeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

export interface StoredStore extends StoredKeyPath {
  name: string;
  autoIncrement: boolean;
  indexes: (StoredKeyPath & { name: string; multiEntry: boolean; unique: boolean })[];
  records: StoredRecord[];
}

/** What JSON cannot express, such as a date or bytes, is encoded. */
export interface StoredRecord {
  key?: unknown;
  keyEncoded?: unknown;
  value?: unknown;
  valueEncoded?: unknown;
}
