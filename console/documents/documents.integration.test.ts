import { afterAll, beforeAll, expect, test } from 'vitest';
import { quote } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { hostile, useVisitor } from '../testing/console.ts';

const visit = useVisitor();
let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const base64 = (content) => Buffer.from(content).toString('base64');

test('a dropped file is shown as Markdown and as a table, and can be downloaded', async () => {
  const page = await visit(server, 'documents');
  await page.assertText('main', 'Drop a file here');
  await page.evaluateJS(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${quote(`Item,Price\nTeapot,18\n"${hostile}",2\n`)}], 'stock.csv'));
    document.querySelector('h1').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }`);
  await page.assertText('role=tabpanel', '| Teapot | 18 |');
  await page.tab('Preview');
  expect(await page.getTexts('role=cell')).toEqual(['Teapot', '18', hostile, '2']);
  await page.button('Download');
  const { name, bytes } = await page.waitFileDownload();
  expect([name, Buffer.from(bytes).toString()]).toEqual(['stock.md', expect.stringContaining('| Teapot | 18 |')]);
});

test('the preview loads no picture from elsewhere, and follows no script link', async () => {
  const markdown = `# Plan\n\n${hostile}\n\n![Chart](/pwned.png) [run](javascript:alert(1)) [near](/api/status) [far](https://example.com/)`;
  const page = await visit(server, 'documents');
  await page.uploadFile('input[type=file]', 'plan.md', base64(markdown));
  await page.tab('Preview');
  await page.assertText('.prose h1', 'Plan');
  await page.assertText('.prose', hostile);
  expect(await page.getTexts('.prose a')).toEqual(['far']);
  await page.assertCount('.prose img', 0);
});

test('a damaged file says what is wrong, and an address works next', async () => {
  await using site = await serveSite({
    '/': '<h1>Opening hours</h1><p>From nine to five, on every day but Sunday.</p>',
  });
  const page = await visit(server, 'documents');
  await page.uploadFile('input[type=file]', 'broken.pdf', base64('%PDF-1.7\nand no more'));
  await page.assertText('role=alert', 'PDF');
  await page.fill('label=Address of a document or page', site.url.replace('http://', ''));
  await page.press('Enter');
  await page.assertText('role=tabpanel', '# Opening hours');
  await page.assertHidden('role=alert');
});
