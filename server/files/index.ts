export { LocalFiles, linkExpired } from './local-files.ts';
export { StorageService } from './storage-service.ts';
export type { FileStore, NewFile } from './store.ts';
