// Documents are read and written in child processes, so nothing exported here loads a converter.
export { DocumentPool, type TenantPool } from './pool.ts';
export type { TaskInput, TaskOutput } from './tasks.ts';
