/** Their pages are inline, so that they work without a network. The first is the default program. */
export const examples: Record<string, string> = {
  'Fill in a form': `// Any address works. This page is inline.
navigate(\`data:text/html,<body style="zoom: 3">
  <form onsubmit="hi.innerText =
      'Hello, ' + who.value; return false">
    <label>Name <input id="who"></label>
    <button>Greet</button>
  </form>
  <h1 id="hi"></h1>\`)

fill('label=Name', 'Ada')
click('role=button[name="Greet"]')
assertText('h1', 'Hello, Ada')

text('h1')
`,
  'Read a list': `navigate(\`data:text/html,<ul>
  <li>Kettle: 24.50<li>Teapot: 18.00<li>Mug: 6.25
</ul>\`)

const products = getTexts('li').map((line) => {
  const [name, price] = line.split(': ')
  return { name, price: Number(price) }
})
log(\`Found \${products.length} products\`)

products.filter(({ price }) => price < 20)
`,
  'See a page as a model does': `navigate(\`data:text/html,<h1>Newsletter</h1>
  <label>Email <input type="email"></label>
  <label><input type="checkbox" checked> Weekly</label>
  <button disabled>Subscribe</button>\`)

// Each ref is a selector: click('ref=e2')
snapshot()
`,
  'A click that cannot land': `navigate(\`data:text/html,<body style="zoom: 3">
  <button>Pay</button>
  <div id="consent" style="position: fixed; inset: 0;
    background: rgb(0 0 0 / 0.3)"></div>\`)

// It fails, and says what is in the way.
click('text=Pay', 'timeout:1s')
`,
};
