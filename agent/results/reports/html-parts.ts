import type { StepVerdict, TestVerdict } from '../record.ts';
import { type Markup, markup } from './markup.ts';
import type { Fact } from './summary.ts';

export type Tone = 'good' | 'bad' | 'unsure' | 'healed' | 'idle';

export const tones: Record<TestVerdict | StepVerdict | 'held' | 'not_run', Tone> = {
  passed: 'good',
  success: 'good',
  held: 'good',
  healed: 'healed',
  failed: 'bad',
  timeout: 'bad',
  broken: 'unsure',
  test_broken: 'unsure',
  cancelled: 'idle',
  skipped: 'idle',
  not_run: 'idle',
};

const signs: Record<Tone, string> = {
  good: 'M6 10.4l2.7 2.6L14 7.4',
  healed: 'M10 6v8M6 10h8',
  bad: 'M7 7l6 6M13 7l-6 6',
  unsure: 'M10 5.8v5M10 14v.1',
  idle: 'M6.5 10h7',
};

/** The icon and the name carry the verdict too, for readers who cannot tell the colours apart. */
export function icon(tone: Tone, name: string): Markup {
  return markup`<svg class="icon ${tone}" viewBox="0 0 20 20" role="img"><title>${name}</title><path d="${signs[tone]}"/></svg>`;
}

export function tags(names: string[]): Markup[] {
  return names.map((name) => markup` <span class="tag">${name}</span>`);
}

export function warnings(texts: string[]): Markup[] {
  return texts.map((text) => markup`<p class="callout unsure"><b>Warning</b> ${text}</p>`);
}

export function pairs(entries: Fact[], style: 'pairs' | 'facts' | 'figures' | 'diagnosis'): Markup {
  const items = entries.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`${items.length > 0 && markup`<dl class="${style}">${items}</dl>`}`;
}
