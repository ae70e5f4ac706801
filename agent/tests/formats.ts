import { extname } from 'node:path';

const formats: Record<string, 'markdown' | 'yaml'> = {
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.yaml': 'yaml',
  '.yml': 'yaml',
};

export function formatOf(path: string): 'markdown' | 'yaml' | undefined {
  return formats[extname(path).toLowerCase()];
}

/** Teams keep tests in these too. To pass over one in a folder would leave its tests out in silence. */
export function isUnsupported(path: string): boolean {
  return ['.feature', '.csv', '.tsv', '.xlsx', '.xls'].includes(extname(path).toLowerCase());
}
