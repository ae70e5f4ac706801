// The formats of test files. To add one, write its reader and list it here.
import { extname } from 'node:path';
import type { Source } from '../project/yaml-file.ts';
import type { Fields } from './test-fields.ts';

/** Gives each test of a file as the fields of a YAML test, which are then validated like those of any format. */
export type Reader = (source: Source, path: string) => Fields[] | Promise<Fields[]>;

export interface Format {
  /** Stored with a run, as the kind of a test's source. */
  id: string;
  /** For messages. */
  name: string;
  /** In lower case. */
  extensions: string[];
  /** Its reader opens the file itself, and is given no text. */
  isBinary?: boolean;
  /** On first use, since some parsers are large. */
  loadReader(): Promise<Reader>;
}

/** Also the format of a file that is named outright, and whose extension is not listed. */
export const markdown: Format = {
  id: 'markdown',
  name: 'Markdown',
  extensions: ['.md', '.markdown'],
  loadReader: async () => (await import('./markdown.ts')).readMarkdown,
};

export const formats: Format[] = [
  markdown,
  {
    id: 'yaml',
    name: 'YAML',
    extensions: ['.yaml', '.yml'],
    loadReader: async () => (await import('./yaml.ts')).readYaml,
  },
  {
    id: 'gherkin',
    name: 'Gherkin',
    extensions: ['.feature'],
    loadReader: async () => (await import('./gherkin.ts')).readGherkin,
  },
  {
    id: 'sheet',
    name: 'CSV or XLSX',
    extensions: ['.csv', '.tsv', '.xlsx', '.xls', '.ods'],
    isBinary: true,
    async loadReader() {
      const { readCases } = await import('./sheets/cases.ts');
      return ({ file }, path) => readCases(path, file);
    },
  },
];

export function formatOf(path: string): Format | undefined {
  return formats.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
}
