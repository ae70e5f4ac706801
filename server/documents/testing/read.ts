import { defaultLimits } from '../limits.ts';
import { convert } from '../tasks/convert.ts';

/** Converts in this process, which is quicker than a worker and otherwise the same. */
export function read(content, options = {}, limits = {}) {
  return convert({ bytes: Buffer.from(content), ...options }, { ...defaultLimits, ...limits });
}

export async function markdownOf(content, options) {
  return (await read(content, options)).markdown;
}

export const lines = (...parts) => parts.join('\n');
export const paragraphs = (...parts) => parts.join('\n\n');
export const table = (header, ...rows) =>
  lines(...[header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`));
