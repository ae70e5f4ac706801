// The shop of the tutorials. It serves two builds: today's, and an old one whose total ignores the quantity.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const Price = 12;

const page = (title, body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${title}</title>
<style>body { font: 18px/1.5 sans-serif; max-width: 30em; margin: 3em auto } input, button { font: inherit }</style>
<nav><a href="/">Shop</a> · <a href="/cart">Cart</a></nav>
<h1>${title}</h1>
${body}`;

const product = `<h2>Cap</h2>
<p class="price">$${Price}.00</p>
<form method="post" action="/cart">
  <label>Quantity <input name="quantity" type="number" min="1" max="99" value="1" required></label>
  <button>Add to cart</button>
</form>`;

const emptyCart = '<p>Your cart is empty</p> <button disabled>Empty the cart</button>';

const cart = (quantity, total) => `<p>${quantity} × Cap</p>
<p data-testid="total">Total $${total}.00</p>
<form method="post" action="/cart"><button>Empty the cart</button></form>`;

function serve(name, port, totalOf) {
  createServer(async (request, response) => {
    if (request.method === 'POST') {
      const quantity = Number(new URLSearchParams(await text(request)).get('quantity'));
      return response.writeHead(303, { location: '/cart', 'set-cookie': `caps=${quantity}` }).end();
    }
    const quantity = Number(/\bcaps=(\d+)/.exec(request.headers.cookie ?? '')?.[1] ?? 0);
    const html = {
      '/': page('Corner Shop', product),
      '/cart': page('Your cart', quantity > 0 ? cart(quantity, totalOf(quantity)) : emptyCart),
    }[request.url];
    response.writeHead(html ? 200 : 404, { 'content-type': 'text/html' }).end(html ?? page('Not Found', ''));
  }).listen(port, '127.0.0.1', () => console.log(`${name} is at http://127.0.0.1:${port}`));
}

serve('The shop', 4300, (quantity) => quantity * Price);
serve('Its old build, with a bug,', 4301, () => Price);
