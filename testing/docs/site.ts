import { pdf, text } from '../../server/documents/testing/pdf.ts';
import { reply, serveSite } from '../site.ts';

export const report = pdf([{ content: text(72, 720, 'The quarterly report') }]);

const shop = `<title>Example</title><h1>Example Domain</h1>
  <label>Discount code <input></label> <label>Email <input></label> <input id="name">
  <button onclick="total.textContent = '$32.40'">Apply</button> <b id="total" data-testid="total">$36.00</b>
  <p class="price">$12.00</p> <p class="price">$24.00</p>
  <table><tr><td>Kim</td><td><button>Edit</button></td></tr></table>
  <a href="/export.csv" download>Export</a>
  <input type="search"> <button>Search</button>
  <iframe id="payment" src="/frame"></iframe> <iframe id="checkout" src="/frame"></iframe>`;

/** Stands in for every site that the docs name, and has what their examples look for. */
export function serveExampleSite() {
  return serveSite({
    '/': shop,
    '/cart': shop,
    '/api/orders/7': reply('{"status":"paid"}', { 'content-type': 'application/json' }),
    '/frame': '<label>Card number <input></label> <button>Pay</button>',
    '/post': `<title>A post</title><article>${'<p>The tide comes in twice a day, and goes out as often.</p>'.repeat(20)}</article>`,
    '/export.csv': reply('Item,Price\nCap,36.50\nTotal,36.50\n', { 'content-type': 'text/csv' }),
  });
}

/** The example with the documented server's address, and every other, replaced by the ones that the test started. */
export function localized(code, { server, site }) {
  return code.replace(/https?:\/\/[\w.-]+(:\d+)?/g, (origin) => (origin.endsWith(':8090') ? server.url : site.url));
}
