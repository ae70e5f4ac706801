import { fileTypeFromBuffer } from 'file-type';
import { decodeText } from '../../text/index.ts';
import { ApiError } from '../errors.ts';
import { inspectContainer } from './containers.ts';
import { damaged } from './errors.ts';
import { type Format, formats } from './formats.ts';
import { looksDelimited } from './tables/delimited.ts';
import type { Source } from './types.ts';

const sampleBytes = 65_536;
const headLength = 2048;
const htmlFragment = /^\s*<(div|p|h[1-6]|table|ul|ol|section|article|main|span|style)[\s>]/i;

/** Tells the format from the content first, and from the name and type second. */
export async function detectFormat(file: Omit<Source, 'format'>): Promise<Format> {
  const { bytes, name, type, forceType, charset, limits, warn } = file;
  const parts = inspectContainer(bytes, limits);
  if (forceType) return byType(forceType) ?? byName(forceType.toLowerCase());

  // Detection looks only at ASCII punctuation and tags, so the encoding need not be right.
  const sample = await decodeText(bytes.subarray(0, sampleBytes), { charset, guess: false });
  const head = parts[0] ? '' : sample.text.slice(0, headLength);
  // Text has no signature, and a table that starts with "BMI" is no bitmap.
  const mayBeSigned = sample.binary || (sample.lossy && sample.text.slice(0, 32).includes('\0'));
  const signed = mayBeSigned ? await fileTypeFromBuffer(bytes).catch(() => undefined) : undefined;
  const text = sample.binary || signed ? undefined : sample.text;
  const claimed = claimedFormat(name, type);
  const recognized =
    formats.find(({ types, textual }) => !textual && signed && types.includes(signed.mime)) ??
    formats.find((format) => format.recognize?.({ parts, head }));
  // Markdown may begin with an HTML tag, so only a whole HTML page overrides the file's name or type.
  if (recognized?.name === 'html' && claimed?.name === 'markdown' && !/<!doctype|<html/i.test(head)) return claimed;
  const format =
    recognized ??
    (text === undefined ? binaryFormat({ name, type: signed?.mime ?? type }, claimed) : textFormat(text, claimed));
  if (claimed && !claimed.textual && claimed !== format && byExtension(name) !== format && format.name !== 'csv') {
    warn(
      `The file is labelled ${claimed.name.toUpperCase()}, but was read as the ${format.name.toUpperCase()} that it holds.`,
    );
  }
  return format;
}

function claimedFormat(name: string | undefined, type: string | undefined): Format | undefined {
  const typed = type ? byType(type) : undefined;
  // These types are unreliable: servers send text/plain for many formats, and Windows labels CSV as Excel.
  const vague = !typed || typed.name === 'text' || typed.name === 'xls';
  return vague ? (byExtension(name) ?? typed) : typed;
}

function binaryFormat({ name, type }: Pick<Source, 'name' | 'type'>, claimed: Format | undefined): Format {
  if (claimed && !claimed.textual) return claimed;
  throw unsupported(
    `The content of ${name ? `"${name}"` : 'the file'}${type ? ` (${type})` : ''} is in no known format.`,
  );
}

function textFormat(text: string, claimed: Format | undefined): Format {
  if (claimed?.textual && claimed.name !== 'text') return claimed;
  if (claimed?.name !== 'text' && htmlFragment.test(text)) return byName('html');
  if (looksDelimited(text)) return byName('csv');
  if (claimed && !claimed.textual) throw damaged(claimed.name.toUpperCase());
  return byName('text');
}

function byType(contentType: string): Format | undefined {
  const type = contentType.replace(/;.*/s, '').trim().toLowerCase();
  const known = formats.find(({ types }) => types.includes(type));
  return known ?? (type.startsWith('text/') ? byName('text') : undefined);
}

function byExtension(fileName: string | undefined): Format | undefined {
  const extension = /\.(\w+)\s*$/.exec(fileName ?? '')?.[1]?.toLowerCase();
  return formats.find(({ name, extensions }) => name === extension || extensions?.includes(extension ?? ''));
}

function byName(name: string): Format {
  const format = byExtension(`.${name}`);
  if (!format) throw unsupported(`"${name}" is not a known format.`);
  return format;
}

function unsupported(message: string): ApiError {
  const hint = `These can be read: ${formats.map(({ name }) => name).join(', ')}.`;
  return new ApiError('UNSUPPORTED_FORMAT', message, { hint });
}
