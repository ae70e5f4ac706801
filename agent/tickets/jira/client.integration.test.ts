import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adf, startJira } from '../../../examples/jira/index.ts';
import { connectJira } from './connect.ts';
import { readJiraSettings } from './settings.ts';

const connect = (standIn, env = {}) => connectJira(readJiraSettings({ ...standIn.env, ...env }));
const atOnce = { 'retry-after': '0' };

describe.each(['cloud', 'scoped', 'data-center'])('%s', (kind) => {
  const rich = (text) => (kind === 'data-center' ? text : adf(text));

  test('every page of comments and of a search is read', async () => {
    await using standIn = await startJira(kind);
    standIn.site.addIssue({ key: 'A-0', comments: Array.from({ length: 130 }, (_, at) => rich(`Note ${at}`)) });
    for (let number = 1; number <= 5; number++) standIn.site.addIssue({ key: `B-${number}` });
    const jira = await connect(standIn);
    expect((await jira.comments('A-0')).map(({ body }) => body)).toEqual(
      standIn.site.issues[0].comments.map(({ body }) => body),
    );
    expect(await jira.search('project = B')).toEqual(['B-1', 'B-2', 'B-3', 'B-4', 'B-5']);
    await expect(jira.search('colour = red')).rejects.toThrow("Field 'colour' does not exist");
    expect(jira.linkTo('A-0')).toBe(`${standIn.url}/browse/A-0`);
  });

  test('a wrong token is told from an unknown key', async () => {
    await using standIn = await startJira(kind);
    await expect(connect(standIn, { JIRA_TOKEN: 'wrong' })).rejects.toThrow('Jira did not accept the credentials.');
    await expect((await connect(standIn)).issue('A-9')).rejects.toThrow(/no ticket A-9 at .*QA account may not see/);
  });

  test('a file is fetched, and its other host is sent no credentials', async () => {
    await using standIn = await startJira(kind);
    standIn.site.addIssue({ key: 'A-1', attachments: { 'steps #1.txt': 'Press it' } });
    const jira = await connect(standIn);
    const [file] = (await jira.issue('A-1')).fields.attachment;
    expect(String(await jira.download(file))).toBe('Press it');
    const media = standIn.requests.filter(({ host }) => host === 'media');
    expect(media.map(({ hasCredentials }) => hasCredentials)).toEqual(kind === 'data-center' ? [] : [false]);
  });
});

test('a sign-in page is not taken for a file, and a file that is a page is', async () => {
  await using standIn = await startJira('data-center');
  standIn.site.addIssue({ key: 'A-1', attachments: { 'spec.pdf': '%PDF-1.7', 'page.html': '<p>Saved</p>' } });
  standIn.faults.push(
    { on: /spec\.pdf/, answer: 302, headers: { location: `${standIn.url}/login.jsp` } },
    { on: /login/, answer: 200 },
  );
  const jira = await connect(standIn);
  const [spec, page] = (await jira.issue('A-1')).fields.attachment;
  await expect(jira.download(spec)).rejects.toMatchObject({ code: 'REFUSED' });
  expect(String(await jira.download(page))).toBe('<p>Saved</p>');
});

test('Jira is asked through the proxy, and for its English names', async () => {
  await using standIn = await startJira();
  vi.stubEnv('http_proxy', standIn.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await connect(standIn, { JIRA_URL: 'http://jira.test' })).deployment.account).toBe('QA account');
  expect(standIn.requests.at(-1)).toMatchObject({ url: 'http://jira.test/rest/api/3/myself', language: 'en' });
});

test('an API call is not taken to another host', async () => {
  await using standIn = await startJira();
  await using elsewhere = await startJira();
  standIn.faults.push({ on: /myself/, answer: 302, headers: { location: `${elsewhere.url}/rest/api/3/myself` } });
  await expect(connect(standIn)).rejects.toThrow(`redirects to ${elsewhere.url}`);
  expect(elsewhere.requests).toEqual([]);
});

test('a site whose address is given as the gateway is still linked to by its own', async () => {
  await using standIn = await startJira('scoped');
  const { api } = (await connect(standIn)).deployment;
  expect((await connect(standIn, { JIRA_URL: api })).linkTo('A-1')).toBe(`${standIn.url}/browse/A-1`);
});

test('a missing context path is named as the likely cause', async () => {
  await using standIn = await startJira('data-center');
  await expect(connect(standIn, { JIRA_URL: new URL(standIn.url).origin })).rejects.toMatchObject({
    message: expect.stringContaining('There is no Jira API at'),
    hint: expect.stringContaining('context path'),
  });
});

test.each([
  [{ answer: 429, headers: atOnce }, 'rate limit was reached while trying to read A-1', 5],
  [{ answer: 429, headers: { 'retry-after': '3600' } }, 'rate limit', 1],
  [{ answer: 503, headers: atOnce }, 'Jira failed to read A-1 (503: Service Unavailable).', 3],
  [{ answer: 403, headers: { 'x-seraph-loginreason': 'AUTHENTICATION_DENIED' } }, 'locked the account', 1],
  [{ answer: 200, headers: { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' } }, 'did not accept', 1],
  [{ answer: 200 }, 'did not answer as Jira does', 1],
])('%j is explained', async (fault, message, tries) => {
  await using standIn = await startJira();
  const jira = await connect(standIn);
  standIn.faults.push({ on: /issue/, ...fault });
  await expect(jira.issue('A-1')).rejects.toThrow(message);
  expect(standIn.requests.filter(({ url }) => url.includes('issue'))).toHaveLength(tries);
});

test.concurrent.for([
  ['silence', 'Jira did not answer in 0.5 s, asked to read A-1.'],
  ['reset', /Could not reach http:.* to read A-1/],
])('%s is explained', async ([answer, message], { expect }) => {
  await using standIn = await startJira();
  const jira = await connect(standIn, { JIRA_TIMEOUT: '500ms' });
  standIn.faults.push({ on: /issue/, answer });
  await expect(jira.issue('A-1')).rejects.toThrow(message);
});

test('a passing fault is waited out', async () => {
  await using standIn = await startJira();
  standIn.site.addIssue({ key: 'A-1' });
  standIn.faults.push(
    { on: /issue/, answer: 502, headers: atOnce, times: 1 },
    { on: /issue/, answer: 429, headers: atOnce, times: 2 },
  );
  const start = Date.now();
  expect((await (await connect(standIn)).issue('A-1')).key).toBe('A-1');
  // A 429 that asks for no wait still gets a second.
  expect(Date.now() - start).toBeGreaterThan(1900);
});

test.each([
  ['acme.atlassian.net', 'https://acme.atlassian.net'],
  ['https://acme.atlassian.net/jira/software/projects/A/boards/1', 'https://acme.atlassian.net'],
  [' https://work.example/jira/browse/A-1 ', 'https://work.example/jira'],
  ['https://work.example/rest/api/2/', 'https://work.example'],
])('JIRA_URL %s is the site %s', (JIRA_URL, url) => {
  expect(readJiraSettings({ JIRA_URL, JIRA_TOKEN: 't' }).url).toBe(url);
});

test("only a site of Atlassian's has its token tried at Atlassian's gateway", () => {
  const gatewayOf = (JIRA_URL) => readJiraSettings({ JIRA_URL, JIRA_TOKEN: 't' }).gateway;
  expect(['acme.atlassian.net', 'work.example'].map(gatewayOf)).toEqual(['https://api.atlassian.com', undefined]);
});

test.each([
  [{ JIRA_TOKEN: '' }, 'JIRA_TOKEN is not set.'],
  [{ JIRA_TOKEN: 'a\nb' }, 'JIRA_TOKEN has a line break'],
  [{ JIRA_URL: 'ftp://work.example' }, 'JIRA_URL is not a web address.'],
  [{ JIRA_URL: 'https://me:pw@work.example' }, 'JIRA_URL has credentials in it.'],
  [{ JIRA_TIMEOUT: '30' }, 'JIRA_TIMEOUT is "30".'],
])('the setting %j is refused', (env, message) => {
  expect(() => readJiraSettings({ JIRA_URL: 'work.example', JIRA_TOKEN: 't', ...env })).toThrow(message);
});
