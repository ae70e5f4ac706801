// For a page's storage.
import type { StoredDatabase } from '../../../../sdk/protocol.ts';

/** As JSON. */
export interface DatabaseSize {
  chars: number;
  values: number;
}

export type DatabaseReading = { database: StoredDatabase; size: DatabaseSize } | { problem: string };

export interface WebStorage {
  localStorage: { name: string; value: string }[];
  sessionStorage?: { name: string; value: string }[];
}
