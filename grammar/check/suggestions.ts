/** Globals of browsers, Node and test tools that programs reach for, and what to use in their place. */
const absent: readonly (readonly [names: string, hint: string])[] = [
  [
    'document window location navigator history localStorage sessionStorage getComputedStyle alert',
    "A program runs outside the page. Use a command such as text('h1'), or pass page code as a string: evaluateJS('document.title').",
  ],
  [
    'setTimeout setInterval setImmediate clearTimeout clearInterval queueMicrotask requestAnimationFrame',
    "There are no timers. Wait for something with a command such as waitVisible('#done'), or pause with sleep('1s').",
  ],
  [
    'fetch XMLHttpRequest WebSocket',
    `Open the address with navigate(url), or request it from the page: evaluateJS("fetch('/api').then(r => r.json())").`,
  ],
  ['page browser driver cy $ $$', "Commands are plain functions: write click('#save'), with no object before it."],
  ['type typeText', 'Use fill(selector, text), or sendKeysToElement(selector, keys) to type key by key.'],
  ['goto visit', 'Use navigate(url).'],
  ['waitForSelector waitForElement', 'Use waitVisible(selector) or waitReady(selector).'],
  ['wait waitForTimeout delay', "Wait for something with a command such as waitVisible('#done'), or use sleep('1s')."],
  [
    'locator getByRole getByText getByLabel getByPlaceholder getByTestId',
    `Give the command a selector, as in click('role=button[name="Save"]'), click('text=Save') or fill('label=Email', …).`,
  ],
  ['expect assert', "Use a command such as assertText('h1', 'Welcome') or assertThat(condition, message)."],
  ['Promise', 'A call has finished when it returns, so there is nothing to wait for. Call things one after another.'],
  [
    'require module exports process Buffer',
    'A program has no modules and no access to the server. For base64 there are btoa and atob.',
  ],
  ['eval Function', 'A program cannot run text as code. To run code in the page, use evaluateJS(source).'],
  ['Intl', 'Use toLocaleString, toLocaleDateString or localeCompare, which take a locale and options.'],
  ['BigInt', 'Use a plain number, or keep the digits in a string.'],
  ['WeakMap WeakSet WeakRef', 'Use Map or Set.'],
  ['structuredClone', 'Use JSON.parse(JSON.stringify(value)).'],
  ['performance', 'Use Date.now().'],
  [
    'Symbol Proxy Reflect ArrayBuffer DataView Uint8Array Int32Array Float64Array TextEncoder TextDecoder crypto',
    'It is not part of this language. Code passed to evaluateJS(source) runs in the page, which has all of JavaScript.',
  ],
];

const absentHints = new Map(absent.flatMap(([names, hint]) => names.split(' ').map((name) => [name, hint] as const)));

export function hintForAbsent(name: string): string | undefined {
  return absentHints.get(name);
}

/** Edits. A swap of two neighbours, the commonest typo, counts as one, where Levenshtein libraries count two. */
export function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = (previous[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (older[j - 2] ?? Infinity) + 1 : Infinity;
      row.push(Math.min(replaced, swapped, (previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}

const longestName = 40;
const mostCandidates = 2_000;

/** The candidate that `name` most likely misspells or, failing that, contains or is a part of. */
export function closest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > longestName) return undefined;
  const wanted = name.toLowerCase();
  const allowed = Math.min(Math.floor(wanted.length / 3), 3);
  let best: { candidate: string; score: number } | undefined;
  let seen = 0;
  for (const candidate of candidates) {
    if (++seen > mostCandidates) break;
    if (candidate.length > longestName || candidate === name) continue;
    const known = candidate.toLowerCase();
    const gap = Math.abs(known.length - wanted.length);
    const edits = gap > allowed ? Infinity : distance(wanted, known);
    const overlaps = Math.min(known.length, wanted.length) >= 4 && (known.includes(wanted) || wanted.includes(known));
    const score = edits <= allowed ? edits : overlaps ? allowed + gap : Infinity;
    if (score < (best?.score ?? Infinity)) best = { candidate, score };
  }
  return best?.candidate;
}
