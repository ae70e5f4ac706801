// Functions in the server's language that the agent's programs call. A session gets them once.

/** Those whose names begin with `qa` are the agent's own. Models may call the others. */
const helpers: Record<string, string> = {
  qa: 'var qa = { values: {}, heldBefore: [], alerts: [] };',

  qaValue: `function qaValue(name) {
  if (qa.values[name] === undefined) throw new Error('{{' + name + '}} has no value yet');
  return qa.values[name];
}`,

  qaQuoted: String.raw`function qaQuoted(value) {
  return value.replace(/["\\]/g, (special) => '\\' + special);
}`,

  remember: String.raw`function remember(name, value) {
  const found = String(value ?? '').replace(/\s+/g, ' ').trim();
  assertThat(found !== '' && found !== 'NaN', 'The page shows nothing to remember as ' + name);
  qa.values[name] = found;
}`,

  upload: `function upload(selector, name) {
  uploadFile(selector, name.split('/').pop(), qa.files?.[name] ?? getValue('file:' + name));
}`,

  isShown: `function isShown(selector) {
  return getTexts(selector).length > 0;
}`,

  // Without this, a claim about every item of a list would hold of a list that is gone.
  qaTexts: `function qaTexts(selector, ...options) {
  if (!isShown(selector)) {
    try { assertVisible(selector, ...options); } catch (error) { if (error.code !== 'AMBIGUOUS_SELECTOR') throw error; }
  }
  return getTexts(selector);
}`,

  getDownload: `function getDownload() {
  assertThat(Boolean(qa.download), 'No file was downloaded');
  return qa.download;
}`,

  qaHas: String.raw`function qaHas(line, wanted) {
  const part = wanted.replace(/\s+/g, ' ').trim();
  const joins = (left, right) => /[\wÀ-ɏ]$/.test(left) && /^[\wÀ-ɏ]/.test(right) || /\d$/.test(left) && /^[.,]\d/.test(right) || /\d[.,]$/.test(left) && /^\d/.test(right);
  const around = line.replace(/\s+/g, ' ').split(part);
  return around.some((right, index) => index > 0 && !joins(around[index - 1].slice(-2), part) && !joins(part, right));
}`,

  qaAppeared: `function qaAppeared(wanted) {
  return [...getAppearedText(), ...qa.alerts].some((line) => qaHas(line, wanted));
}`,

  // A toast only goes away. Stale text gives way: to other numbers, to an error, or to the data of a page that loads.
  qaIsStale: String.raw`function qaIsStale(lines, index) {
  const line = lines[index];
  const later = lines.slice(index + 1);
  const shapeOf = (words) => words.replace(/\d+([.,]\d+)*/g, '#');
  if (later.some((other) => other !== line && shapeOf(other) === shapeOf(line))) return true;
  if (!qa.settled || qaHas(qa.settled.text, line)) return false;
  const stays = (other) => qaHas(qa.settled.text, other);
  if (qa.settled.url !== qa.url) return later.some(stays) && lines.slice(0, index).some((other) => !later.includes(other) && stays(other));
  const trouble = /\b(error|failed|unable|cannot|could not|couldn.t|went wrong|not saved)\b/i;
  return !trouble.test(line) && trouble.test(later[0] ?? '');
}`,

  // What was typed is data. If it came and went, the app took it back.
  qaWasAnnounced: `function qaWasAnnounced(wanted) {
  const lines = qa.typed?.includes(wanted) ? [] : getAppearedText();
  return qa.alerts.some((line) => qaHas(line, wanted)) || lines.some((line, index) => qaHas(line, wanted) && !qaIsStale(lines, index));
}`,

  assertAppeared: `function assertAppeared(wanted, ...options) {
  for (let tries = options.length > 0 ? 0 : 20; tries > 0 && !qaAppeared(wanted); tries--) sleep(100);
  assertThat(qaAppeared(wanted), JSON.stringify(wanted) + ' did not appear. What did: ' + JSON.stringify(getAppearedText().slice(-8)).slice(0, 400));
}`,

  qaFrameShowing: `function qaFrameShowing(wanted) {
  for (let index = countElements('iframe') - 1; index >= 0; index--) {
    const body = 'iframe >> nth=' + index + ' >> body';
    if (qaHolds(() => assertText(body, wanted, 'timeout:0'))) return body;
  }
}`,

  assertShown: `function assertShown(wanted, ...options) {
  if (!qaWasAnnounced(wanted) && !qaFrameShowing(wanted)) assertText('body', wanted, ...options);
}`,

  assertNotShown: `function assertNotShown(wanted, ...options) {
  assertNoText('body', wanted, ...options);
  const frame = qaFrameShowing(wanted);
  if (frame) assertNoText(frame, wanted, ...options);
  assertThat(text('body').trim() !== '' || isShown('iframe'), 'The page is blank');
}`,

  qaHolds: `function qaHolds(check) {
  try { check(); return true; } catch (error) { return false; }
}`,

  qaBegin: `function qaBegin() {
  qa.tabs = listTabs().length;
  qa.url = getURL();
  qa.settled = undefined;
  watchText();
}`,

  // A person goes on in the tab that their click opened.
  qaSettle: `function qaSettle() {
  waitForSettled('timeout:10s');
  const tabs = listTabs().length;
  if (tabs > qa.tabs) {
    switchTab(tabs - 1);
    waitForSettled('timeout:10s');
  }
  qa.tabs = tabs;
  qa.settled = { url: getURL(), text: getTexts('body').join(' ') };
}`,

  qaNoFaults: `function qaNoFaults() {
  const failed = getNetworkRequests().filter(({ url, status }) => status >= 500 && qa.origins.some((origin) => url.startsWith(origin + '/')));
  const thrown = getConsoleMessages().filter(({ level, text }) => level === 'error' && text.startsWith('Uncaught'));
  const faults = [...failed.map(({ method, url, status }) => method + ' ' + url + ' answered ' + status), ...thrown.map(({ text }) => text)];
  const fault = faults.find((text) => !qa.ignored.some((part) => text.toLowerCase().includes(part.toLowerCase())));
  assertThat(fault === undefined, fault ?? '');
}`,

  qaObserve: `function qaObserve(afterRequest) {
  qaHolds(() => takeScreenshot('page', 'viewport', 'maskSecrets', 'timeout:10s'));
  return {
    at: qa.at,
    heldBefore: qa.heldBefore,
    values: qa.values,
    snapshot: snapshot('maxChars:300000', 'timeout:20s'),
    appeared: getAppearedText(),
    tabs: listTabs(),
    console: getConsoleMessages(),
    network: getNetworkRequests().filter((request) => request.sequence > afterRequest),
  };
}`,
};

export const allHelpers = Object.values(helpers).join('\n');

export const helperNames = Object.keys(helpers);

/** The helpers that a program needs, directly or through others. */
export function helpersFor(program: string): string {
  const uses = (code: string, name: string): boolean => new RegExp(`\\b${name}[(.]`).test(code);
  const needed = new Set(helperNames.filter((name) => uses(program, name)));
  for (const name of needed) for (const other of helperNames) if (uses(helpers[name] ?? '', other)) needed.add(other);
  return helperNames.flatMap((name) => (needed.has(name) ? [helpers[name]] : [])).join('\n');
}
