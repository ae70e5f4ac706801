import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const terms = reply('<title>Terms</title><h1>Terms</h1>', { after: 200 });

test.each([
  '<a href="/terms" target="_blank">Go</a>',
  "<a onclick=\"window.open('{{otherUrl}}/terms', '', 'popup')\">Go</a>",
])('the tab that %s opens is listed at once, and can be read and closed', async (html) => {
  await using page = await open({ '/': `<h1>Home</h1>${html}`, '/terms': terms });
  const program =
    "click('a'); var count = listTabs().length; switchTab(1); var there = [getTitle(), getURL().slice(-6)]; closeTab(); [count, there, text('h1'), listTabs().length]";
  expect(await page.value(program)).toEqual([2, ['Terms', '/terms'], 'Home', 1]);
});

test("a popup's first request and its redirect are recorded, and carry the session's headers", async () => {
  await using page = await open(
    {
      '/': '<a href="/start" target="_blank">Go</a>',
      '/start': (request, response) =>
        response.writeHead(302, { location: `/terms?${request.headers['x-run']}` }).end(),
      '/terms': terms,
    },
    { headers: { 'x-run': '7' } },
  );
  const program =
    "click('a'); switchTab(1); getNetworkRequests().filter((r) => r.type === 'document').map((r) => r.status + r.url.slice(url.length))";
  expect(await page.value(program)).toEqual(['200/', '302/start', '200/terms?7']);
});

test('a popup that closes itself hands back to its opener', async () => {
  await using page = await open({
    '/': '<h1>Home</h1><a onclick="window.open(\'/consent\')">Sign in</a>',
    '/consent': '<button onclick="opener.document.body.append(\'Signed in\'); window.close()">Allow</button>',
  });
  expect(await page.value("click('a'); switchTab(1); click('button'); waitForText('Signed in'); text('h1')")).toBe(
    'Home',
  );
});

test('a tab that is not in front can be clicked and pictured, and the last tab can be closed', async () => {
  await using page = await open({
    '/': '<a href="/terms" target="_blank">Go</a><button onclick="saw(document.hasFocus())">B</button>',
    '/terms': terms,
  });
  const { screenshots } = await page.run(
    "click('a'); waitForNetworkIdle(50); click('button'); takeScreenshot('behind')",
  );
  expect(screenshots.behind).toMatch(/^\/9j\//);
  expect(await page.seen()).toEqual([true]);
  expect((await page.failure("switchTab(5, 'timeout:100ms')")).message).toContain('no tab 5');
  expect(await page.value('closeTab(); closeTab(); getURL()')).toBe('about:blank');
});

test('dialogs are accepted and logged, unless the program says otherwise for the next one', async () => {
  await using page = await open(
    `<script>alert('Welcome')</script><a onclick="saw(confirm('Sure?'))">C</a><b onclick="saw(prompt('Name', 'Bo'))">P</b>`,
  );
  const { log } = await page.run(
    "onDialog('dismiss', 'timeout:1s'); click('a'); click('a'); click('b'); onDialog('accept', 'Ann'); click('b')",
  );
  expect(await page.seen()).toEqual([false, true, 'Bo', 'Ann']);
  expect(log[0]).toBe('Dialog (confirm) dismissed: Sure?');
});

test('a tab that asks to stay is closed all the same', async () => {
  await using page = await open({
    '/': '<h1>Home</h1><a href="/draft" target="_blank">Go</a>',
    '/draft': '<input><script>onbeforeunload = (event) => event.preventDefault()</script>',
  });
  const program =
    "click('a'); switchTab(1); sendKeysToElement('input', 'x'); closeTab(); [listTabs().length, text('h1')]";
  expect(await page.value(program)).toEqual([1, 'Home']);
});

test("sessions on one site at one time get none of each other's tabs, storage, records or files", async () => {
  await using page = await open({
    '/': '',
    '/mine': `<a id="tab" target="_blank" href="/terms">Terms</a> <a id="file" download="a.txt">File</a><script>
      const who = location.search.slice(1); document.cookie = who + '=1'; localStorage[who] = 1; console.log(who);
      file.href = 'data:,' + who</script>`,
    '/terms': terms,
  });
  const visit = async (who) => {
    await using session = await page.client.createSession();
    const { value, downloadedFile } = await session.run(`navigate('${page.site.url}/mine?${who}');
      click('#file'); waitFileDownload('30s'); click('#tab');
      [listTabs().length, evaluateJS('document.cookie + Object.keys(localStorage)'), getConsoleMessages().filter((m) => m.level !== 'error').map((m) => m.text),
        getNetworkRequests().filter((r) => r.url.includes('/mine')).length]`);
    expect([...value, atob(downloadedFile)]).toEqual([2, `${who}=1${who}`, [who], 1, who]);
  };
  await Promise.all(['ann', 'bo', 'cy'].map(visit));
  expect(await page.value('[listTabs().length, waitFileDownloadStarted(0)]')).toEqual([1, false]);
});

test('answers that are given in a row go to the dialogs in turn, and one that was left over is replaced', async () => {
  await using page = await open('<a onclick="saw([confirm(1), confirm(2), confirm(3)].join())">Ask</a><b>Idle</b>');
  await page.value(`onDialog('dismiss'); onDialog('dismiss'); click('a');
    onDialog('dismiss'); click('b'); onDialog('accept'); click('a');
    onDialog('dismiss', { always: true }); onDialog('accept'); click('a')`);
  expect(await page.seen()).toEqual(['false,false,true', 'true,true,true', 'true,false,false']);
});

test("a new tab has the session's cookies, and closing it goes back to where it was opened", async () => {
  await using page = await open({ '/': "<h1>Home</h1><script>document.cookie = 'sid=1'</script>", '/terms': terms });
  expect(
    await page.value(`var all = [newTab(), getURL()]; switchTab(0);
      all.push(newTab(url + '/terms'), text('h1'), evaluateJS('document.cookie')); closeTab(); [...all, text('h1')]`),
  ).toEqual([1, 'about:blank', 2, 'Terms', 'sid=1', 'Home']);
});
