import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buttons, fields } from './app/sizes.ts';

export const viewport = { width: 1280, height: 720 };
export const elementsPerCard = 10;

const times = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('');

/** A page counts the real clicks and key presses that reach it, so that every result can be checked. */
const tally = `<script>
    var clicks = 0, keys = 0;
    onclick = (event) => { if (event.isTrusted && event.target.matches('button')) clicks++ };
    onkeydown = (event) => { if (event.isTrusted) keys++ };
    function tally() {
      const [form] = document.forms;
      const result = [clicks, keys, [...form.querySelectorAll('input')].map((field) => field.value).join('').length];
      clicks = keys = 0;
      form.reset();
      return result.join();
    }
  </script>`;

const form = `<title>Form</title><h1>Order form</h1>
  <form>${times(fields, (index) => `<p><label>Field ${index} <input id="f${index}"></label></p>`)}</form>
  ${times(buttons, (index) => `<button id="b${index}">Button ${index}</button> `)}${tally}`;

const card = (index: number): string => `<article><div><img alt="Photo of item ${index}" width="40" height="40"></div>
  <h2><a href="/items/${index}">Item ${index}</a></h2><p>A sturdy thing for everyday use.</p>
  <div><span>$${index}.00</span> <input aria-label="Quantity" value="1"> <button>Add to cart</button></div></article>`;

/** Each change goes through the server, as in a real app. */
const chores = `<title>Chores</title><h1>Chores</h1>
  <form><label>Chore <input name="chore"></label> <button>Add</button></form>
  <ul aria-label="Chores"><li>Rest</li></ul>
  <script>
    const save = () => fetch('/save', { method: 'POST' }).then((response) => response.text());
    document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      await save();
      const item = document.createElement('li');
      item.innerHTML = '<span></span> <button>Remove</button>';
      item.firstChild.textContent = event.target.chore.value;
      item.lastChild.onclick = () => save().then(() => item.remove());
      document.querySelector('ul').append(item);
      event.target.reset();
    };
  </script>`;

export interface Site extends Disposable {
  formUrl: string;
  choresUrl: string;
  appUrl: string;
  catalogueUrl(elements: number): string;
}

async function bundleApp(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('app/back-office.tsx', import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

export async function startSite(): Promise<Site> {
  const pages = new Map([
    ['/chores', chores],
    ['/app', `<body>${tally}<script>${await bundleApp()}</script>`],
  ]);
  const server = createServer(({ url = '' }, response) => {
    const elements = Number(url.slice(1));
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<!doctype html>${elements ? times(elements / elementsPerCard, card) : (pages.get(url) ?? form)}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  const origin = `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
  return {
    formUrl: `${origin}/`,
    choresUrl: `${origin}/chores`,
    appUrl: `${origin}/app`,
    catalogueUrl: (elements) => `${origin}/${elements}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
