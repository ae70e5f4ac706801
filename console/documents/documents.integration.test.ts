import { afterAll, beforeAll, expect, test } from 'vitest';
import { quote } from '../../sdk/index.ts';
import { serveGate } from '../../server/http/testing/api.ts';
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

test('each dropped file is converted, outlasts a visit elsewhere, and can be previewed and downloaded', async () => {
  const page = await visit(server, 'documents');
  await page.assertText('main', 'Drop files here');
  await page.evaluateJS(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['%PDF-1.7 and no more'], 'broken.pdf'));
    dataTransfer.items.add(new File([${quote(`Item,Price\nTeapot,18\n"${hostile}",2\n`)}], 'stock.csv'));
    document.querySelector('h1').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }`);
  await page.assertText('role=region[name="Result"]', 'broken.pdf was not converted');
  await page.goTo('Sessions');
  await page.goBack();
  await page.click('role=button:has-text("stock.csv")');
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

test('the preview shows footnotes, raised and lowered text, and formulas', async () => {
  const markdown = String.raw`H<sub>2</sub>O, m<sup>*3*</sup> and \<sup>x</sup>[^1] cost $5 or $6: $\frac{a}{b}$`;
  const page = await visit(server, 'documents');
  await page.uploadFile('input[type=file]', 'notes.md', base64(`${markdown}\n\n[^1]: Ibid.`));
  await page.tab('Preview');
  await page.assertCount('.prose math mfrac', 1);
  expect(await page.getTexts('.prose :is(sub, sup, sup em, .footnotes li)')).toEqual(['2', '3', '3', '[1]', 'Ibid.']);
  await page.assertText('.prose', '<sup>x</sup>[1] cost $5 or $6');
});

test('an address that hangs can be cancelled', async () => {
  await using gate = await serveGate();
  const page = await visit(server, 'documents');
  await page.fill('label=Address of a document or page', `${gate.url}/held`);
  await page.press('Enter');
  await page.button('Cancel');
  await page.assertText('main', 'Drop files here');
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
