// Each test passes on the sound pages, and then meets the changed ones with what that pass recorded.
import { expect, test } from 'vitest';
import { reply, serveSite } from '../testing/site.ts';
import { acceptChanges } from './effects/baselines.ts';
import { projectWith, useAgent } from './testing/harness.ts';

const { run } = useAgent();

const json = (value, status = 200) => reply(JSON.stringify(value), { status, 'content-type': 'application/json' });
const post = (path = '/api/profile') => `fetch('${path}', { method: 'POST', body: 'x' });`;
const form = (onClick, more = '') =>
  `<h1>Profile</h1><label>City <input id="city" value="Oslo"></label><div id="out"></div><button onclick="${onClick} out.innerHTML = 'Saved${more}'">Save</button>`;
const profile = (onClick = post(), more = '', answer = json({ id: 7 })) => ({
  '/': form(onClick, more),
  '/api/profile': answer,
  '/api/v2/profile': answer,
  '/api/track': json({}),
});
const save = ['Visit /', 'Click "Save"', 'Verify "Saved" is shown'];

const pager = '<ul id="pager"><li><a href="/2">Next</a><li><a href="/9">Last</a></ul>';
const pantry = (items, also = '', more = '') => ({
  '/': `<h1>Pantry</h1><ul id="list">${items
    .map(
      (item) =>
        `<li id="${item}">${item} <button aria-label="Remove ${item}" onclick="this.parentNode.remove(); ${also}">x</button>`,
    )
    .join('')}</ul>${more}`,
});
const remove = ['Visit /', 'Click "Remove Oats"', 'Verify "Oats" is not shown'];

const feed = (items, onAdd = '') => ({
  '/': `<input aria-label="Comment" id="words"><button onclick="${post('/add')} add(); ${onAdd}">Post</button><div id="list">${items.map((item) => `<p>${item}</p>`).join('')}</div>
    <script>function add() { list.insertAdjacentHTML('afterbegin', '<p>' + words.value + '</p>'); list.children[4]?.remove() }</script>`,
  '/add': json({}),
});
const comment = ['Visit /', 'Type "Hello {{unique}}" into "Comment"', 'Click "Post"'];

const orders = (link) => ({
  '/': `<a href="${link}">Kettle</a>`,
  '/orders/1': '<h1>Kettle</h1>',
  '/orders/2': '<h1>Tent</h1><a href="/orders/1">Kettle</a>',
  '/orders/brave-otter': '<h1>Your order</h1><p>One kettle</p>',
  '/login': '<h1>Sign in</h1>',
});
const open = ['Visit /', 'Click "Kettle"'];

const styled = (name, isThere = true, more = '') => ({
  '/': `<link rel="stylesheet" href="/${name}"><p>Total $36.00</p>${more}`,
  ...(isThere && { [`/${name}`]: reply('p { margin: 2em }', { 'content-type': 'text/css' }) }),
});
const total = ['Visit /', 'Verify "Total $36.00" is shown'];
const showing = (html) => styled('app.css', true, html);

const page = (html, more = {}) => ({ '/': html, '/api': json({}), ...more });
const button = (name, onClick) => `<button onclick="${post('/api')} ${onClick}">${name}</button>`;
const ledger = (balance, onPay, savings = '50.00') =>
  page(`<input aria-label="Amount" id="amount"><p>Checking <b id="checking">${balance}</b></p><p>Savings <b id="savings">${savings}</b></p>
    <p id="out"></p>${button('Pay', `out.textContent = 'Paid'; ${onPay}`)}
    <script>const add = (to, by) => to.textContent = (Number(to.textContent) + by).toFixed(2)</script>`);
const pay = ['Visit /', 'Type "12.50" into "Amount"', 'Click "Pay"'];
const debit = 'add(checking, -12.5);';
const bill = (...rows) => page(`<dl>${rows.map((row) => `<dt>${row.replace(' ', '</dt><dd>$')}</dd>`).join('')}</dl>`);
const visit = ['Visit /'];
const ticket = (onSave, more = '') =>
  page(`<input aria-label="Title" id="words"><input aria-label="Owner" id="owner"><h2 id="subject"></h2><div id="by"></div>
    <h3>Details</h3><div><div>Priority:</div><div id="priority">High</div><div>Seen:</div><div id="seen">3 minutes</div></div>${more}${button('Save', onSave)}`);
const file = ['Visit /', 'Type "Leak" into "Title"', 'Type "Ann" into "Owner"', 'Click "Save"'];
const stored = "subject.textContent = words.value; words.value = '';";
const owned = `${stored} by.textContent = owner.value; owner.value = '';`;
const stock = (price) =>
  page('<table><tr><td><a href="/items/4">Kettle</a><td>$20.00<td>In stock</table>', {
    '/items/4': `<h1>Kettle</h1><p>${price}</p><p>In stock</p>`,
  });
const editor = (onSave) =>
  page(
    `<p id="out"></p><p id="fault" role="alert" class="error">Name is taken</p><div id="box" role="dialog" aria-label="Edit">${button('Save', `out.textContent = 'Saved'; ${onSave}`)}</div>`,
  );
const click = ['Visit /', 'Click "Save"'];
const grid = (heads, ...lines) =>
  `<table><tr><th>${heads.join('<th>')}${lines.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;
const goods = { Name: 'Tea', Price: '$4', Cost: '$4', Stock: '12' };
const table = (...names) =>
  page(
    grid(
      names,
      names.map((name) => goods[name]),
    ),
  );
const flat = (also, more = '') =>
  page(`${more}<div id="a"><div>Oats</div><div>Grain</div></div><div id="b"><div>Milk</div><div>Dairy</div></div><div>Salt</div>
    <button onclick="a.remove(); ${also}">Save</button>`);
const login = (onSave) =>
  page(
    `<input aria-label="Password" id="word" type="password" value="hunter2"><p id="out"></p>${button('Save', `out.textContent = 'No'; ${onSave}`)}`,
  );
const rows = (statuses) => page(grid(['Name', 'Status'], ...Object.entries(statuses)));
const stocked = rows({ Tea: 'New', Oats: 'Sold', Rice: 'New' });
const refusing = (...errors) =>
  page(
    `<ul id="faults" role="alert" class="error" hidden><li>${errors.join('<li>')}</ul>${button('Save', 'faults.hidden = false')}`,
  );
const receipt = (to) => showing(`<p>We have sent a receipt for this order of yours to ${to}.</p>`);

const tasks = (heads, ...ids) => page(grid(heads, ...ids.map((id) => [id, 'Open', id % 2 ? 'Ann' : 'Bob'])));
const taskHeads = ['No', 'Status', 'Owner'];
const timesheet = (total, ...hours) =>
  page(`<p>Hours: ${total}</p>${grid(['Who', 'Hours'], ...hours.map((one) => ['Ann', one]))}`);
const narrowing = (onSave, count = 3) =>
  page(`<p id="tally">${count} results</p><ul id="list">${'<li>Tea'.repeat(count)}</ul>
    <button onclick="list.innerHTML = '<li>Tea'; ${onSave}">Save</button>`);
const booking = (confirmation) =>
  page(
    `<select aria-label="Room"><option>Double<option>Suite</select><select aria-label="Host"><option><option>Ann<option>Bob</select>
    <p>$120.00</p><button onclick="${post('/api').slice(0, -1)}.then(() => location = '/bookings/7')">Save</button>`,
    { '/bookings/7': `<h1>Booked</h1>${confirmation.map((line) => `<p>${line}</p>`).join('')}` },
  );
const booked = booking(['Double', '$120.00', 'Ann', '25 points']);
const editable = (value) =>
  page('<h1>Ann</h1><p>Oslo</p><a href="/edit">Edit</a>', { '/edit': `<input aria-label="City" value="${value}">` });
const menu = (...names) => `<nav>${names.map((name) => `<a href="/${name}">${name}</a> `).join('')}</nav>`;
const sections = (first, second) => page(menu(...first), { '/Help': `${menu(...second)}<h1>Help</h1>` });
const fullMenu = ['Home', 'Offers', 'Help'];
const help = ['Visit /', 'Click "Help"'];
const filtered = (query) =>
  page('<a href="/list?colour=red">Red</a>', { '/list': `<h1>Coats</h1><a href="/list?${query}">Cheapest</a>` });
const labels = (style) =>
  page(
    ['Status', 'Owner'].map((name) => `<p><span style="${style}">${name}</span><span>Not set yet</span></p>`).join(''),
  );

const shelf = (onClear) =>
  page(`<ul id="list"></ul><button onclick="show(goods.slice(0, 1))">Search</button><button onclick="${onClear}">Clear</button>
    <script>const goods = ['Tea', 'Oats', 'Rice', 'Figs', 'Salt'], show = (some) => list.innerHTML = '<li>' + some.join('<li>'); show(goods)</script>`);
const clear = ['Visit /', 'Click "Search"', 'Click "Clear"'];
const basket = (total, ...lines) => page(`${grid(['Item', 'Price', 'Quantity'], ...lines)}<p>Total ${total}</p>`);
const [tea, oats] = [
  ['Tea', '$4.00', 1],
  ['Oats', '$7.00', 1],
];
const listed = (items, more = '') => page(`<ul><li>${items.join('<li>')}</ul>${more}`);
const priced = ['<a href="/1">Tea</a> $4.00', '<a href="/2">Oats</a> $7.00', '<a href="/3">Rice</a> $9.00'];
const searchable = (shown, all) =>
  page(`<p id="tally">${shown} of ${all}</p><ul id="list">${'<li>Tea'.repeat(shown)}</ul>
    <button onclick="list.innerHTML = '<li>Tea'; tally.textContent = '1 of ${all}'">Save</button>`);
const transfers = (...lines) => page(grid(['From', 'To', 'Amount'], ...lines));
const withControl = (pages, name) => page(`${pages['/']}${button(name, "this.textContent = 'Done'")}`);
const people = (...cities) =>
  page(`<ul>${cities.map((city) => `<li>${city} <a href="/edit">Edit</a>`).join('')}</ul>`.replace('Edit', 'Change'), {
    '/edit': `<input aria-label="City" value="${cities[0]}">`,
  });
const linked = (...names) =>
  `<h1>Goods</h1><a href="/open">Open</a>${names.map((name) => `<p><a href="/${name}">${name}</a>`).join('')}`;
const narrowed = (...names) => page(linked('Tea', 'Oats', 'Rice'), { '/open': linked(...names) });
const remembered = (query) =>
  page(`<a href="/list${query}">Coats</a>`, { '/list': `<a href="/list${query || '?'}&by=price">Cheapest</a>` });
const chat = (top, onAdd, ...lines) =>
  page(`<h1>Chat</h1>${top}<div id="list"><p>${lines.join('<p>')}</div><input aria-label="Comment" id="words">
    ${button('Post', onAdd)}<script>const line = () => '<p>' + words.value</script>`);
const append = "list.insertAdjacentHTML('beforeend', line()); if (list.children[3]) list.children[0].remove()";
const prepend = "list.insertAdjacentHTML('afterbegin', line()); list.children[3]?.remove(); window.tip?.remove()";
const picture = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><rect width='400' height='90' fill='tan'/></svg>`;
const twoLines = '<p>Fresh tea</p><p>Rolled oats</p>';
const pins = (gap) =>
  page(
    ['Oslo', 'Bergen', 'Narvik']
      .map((name, at) => `<b style="position:absolute; left:${at * gap}px">${name}</b>`)
      .join(''),
  );

const sheet = (onSave, amounts = ['30.00', '20.00', '10.00', '5.00']) =>
  page(
    `<input aria-label="Amount" id="amount"><div id="list">${['Rent', 'Food', 'Fuel', 'Fun']
      .map((name, at) => `<div id="${name}"><div>${name}</div><div>${amounts[at]}</div></div>`)
      .join('')}</div>${button('Save Food', `Food.lastChild.textContent = amount.value + '.00'; ${onSave}`)}`,
  );
const budget = ['Visit /', 'Type "150" into "Amount"', 'Click "Save Food"'];
const sidebar = (...names) => `<nav>${names.map((name) => `<a href="/">${name}</a> `).join('')}</nav>`;
const folders = (first, second, more = '') =>
  page(
    `${sidebar(...first)}<input aria-label="Name"><button onclick="${post('/api').slice(0, -1)}.then(() => location = '/new')">Save</button>`,
    { '/new': sidebar(...second) + more },
  );
const addFolder = ['Visit /', 'Type "Trips" into "Name"', 'Click "Save"'];
const twoFolders = ['Inbox', 'Spam'];
const days = ['27/03/2025', '02/03/2025', '15/02/2025', '30/12/2024'];
const diary = (onClear, dates = days) =>
  page(`<div id="list"></div><button onclick="${onClear}">Clear</button>
    <script>const days = ${JSON.stringify(dates)}, show = (some) => list.innerHTML = '<p>' + some.join('<p>'); show(days.slice(0, 2))</script>`);
const dated = (dates) => page(grid(['Day'], ...dates.map((date) => [date])));
const payments = (total, ...amounts) =>
  page(`<p>Balance: ${total}</p>${amounts.map((amount) => `<div><p>Food</p><p>${amount}</p></div>`).join('')}`);
const spent = (total) => page(`<p>Spent this month: ${total}<p>Food 7.31<p>Fuel 12.50`);
const logged = (total) => page(`<p>Today: ${total}</p>${grid(['Who', 'Hours'], ['Ann', '1:30'], ['Ann', '2:00'])}`);
const prices = (onSave) =>
  page(`<p id="out"></p><table><tr><td>Tea<td>$4.50<td>${button('Save', `out.textContent = 'Saved'; ${onSave}`)}
    <tr><td>Oats<td id="other">$7.00<td></table>`);
const choice = '<select id="state"><option>Open<option>Any</select>';
const filters = (first, onSave) =>
  page(
    `<p id="out"></p><table><tr><td>${first}<td>${choice}</table>${button('Save', `out.textContent = 'Saved'; ${onSave}`)}`,
  );
const statusBox = '<label><input type="checkbox" checked> Status</label>';

const anId = 'e75c5cc2-fb07-4993-9d49-b3107d2cb964';
const log = (...names) => page(names.map((name) => `<p>${name}<p>Open<p>Today`).join(''));

const agenda = (...times) =>
  page(`<input aria-label="Time" id="time"><div id="list">${times.map((one, at) => `<li><b>${'ABC'[at]}</b> <i>${one}</i>`).join('')}</div>
    ${button('Save', 'list.children[1].lastChild.textContent = time.value; list.append(...[...list.children].sort((a, b) => a.lastChild.textContent.localeCompare(b.lastChild.textContent)))')}`);
const byAge = (dates) =>
  page(`<div id="out">${dated(dates)['/']}</div><p id="note"></p>
    <button onclick="out.innerHTML = '${dated(days.toReversed())['/']}'; note.textContent = 'Sorted'">Oldest first</button>`);
const sortsAfter = (ms) =>
  page(`<div id="out">${dated(days)['/']}</div><p id="note"></p><button onclick="${post('/api')} setTimeout(() => {
    out.innerHTML = '${dated(days.toReversed())['/']}'; note.textContent = 'Sorted' }, ${ms})">Oldest first</button>`);
const invoices = (total, state) => page(`<p>Due ${total}<p>Invoice 1<p>$7.31<p>${state}<p>Invoice 2<p>$12.50<p>Open`);
const products = (stock) =>
  page(
    `<input aria-label="Name"><button onclick="${post('/api').slice(0, -1)}.then(() => location = '/list')">Save</button>`,
    {
      '/list': grid(['Category', 'Name', 'Stock'], ['Trips', 'Tent', stock], ['Trips', 'Map', 5]),
    },
  );

async function outcomes(project, ...versions) {
  const results = [];
  for (const pages of versions) {
    await using app = await serveSite(pages);
    results.push(await run(project, { app }));
  }
  return results;
}

test.concurrent.each([
  [
    'a refused write',
    save,
    profile(),
    profile(post(), '', json({}, 422)),
    'Step 2: POST /api/profile answered 422, and used to succeed.',
  ],
  [
    'an error under 200',
    save,
    profile(),
    profile(post(), '', json({ errors: ['locked'] })),
    'Step 2: POST /api/profile answered with an error',
  ],
  ['a missing write', save, profile(), profile(''), 'Step 2: The step no longer sends POST /api/profile.'],
  ['a doubled write', save, profile(), profile(post() + post()), 'Step 2: The same POST /api/profile was sent twice.'],
  [
    'a cleared field',
    save,
    profile(),
    profile(`${post()} city.value = '';`),
    'Step 2: The step also cleared the textbox "City".',
  ],
  [
    'an error alert',
    save,
    profile(),
    profile(post(), '<p role=alert>Internal error</p>'),
    'Step 2: The page shows an error: "Internal error"',
  ],
  [
    'a second row removed',
    remove,
    pantry(['Oats', 'Rice']),
    pantry(['Tea', 'Oats', 'Rice'], 'Rice.remove()'),
    'Step 2: The step also removed "Rice".',
  ],
  [
    'a second numbered row removed',
    ['Visit /', 'Click "Remove No1"'],
    pantry(['No1', 'No2', 'No3']),
    pantry(['No1', 'No2', 'No3'], 'No2.remove()'),
    'also removed "No2"',
  ],
  [
    'a red answer',
    save,
    profile(),
    profile(post(), '<p style=color:#b91c1c>Could not save</p>'),
    'shows an error: "Could not save"',
  ],
  ['a record added twice', comment, feed(['One']), feed(['One'], 'add()'), 'was added twice.'],
  [
    'another record',
    open,
    orders('/orders/1'),
    orders('/orders/2'),
    'Step 2: "Kettle" opened the page of something else.',
  ],
  ['another screen', open, orders('/orders/1'), orders('/login'), 'Step 2: The step led to /login'],
  [
    'a dead button',
    ['Visit /', 'Click "Save"'],
    profile(''),
    profile('return;'),
    'Step 2: The step did nothing at all.',
  ],
  [
    'a missing stylesheet',
    total,
    styled('app.css'),
    styled('app.css', false),
    'Step 1: A stylesheet did not load: /app.css answered 404.',
  ],
  ['NaN', total, showing(''), showing('<p>NaN comments</p>'), 'Step 1: The page shows NaN: "NaN comments"'],
  ['a figure that stays', pay, ledger('90.00', debit), ledger('90.00', ''), 'Step 3: "Checking 90.00" did not change'],
  [
    'a wrong sign',
    pay,
    ledger('90.00', debit),
    ledger('90.00', 'add(checking, 12.5)'),
    'changed by 12.5, and used to change by -12.5',
  ],
  [
    'an amount that goes elsewhere too',
    pay,
    ledger('90.00', debit),
    ledger('90.00', `${debit} add(savings, -12.5)`),
    'also changed "Savings 50.00"',
  ],
  [
    'a wrong sum',
    visit,
    bill('Goods 16.00', 'Post 6.00', 'Total 22.00'),
    bill('Goods 22.00', 'Post 6.00', 'Total 22.00'),
    'no longer add up',
  ],
  [
    'an attribute that a save changes',
    file,
    ticket(owned),
    ticket(`${owned} priority.textContent = 'Low'`),
    'also changed "Priority: High" to "Low"',
  ],
  [
    'a value that is dropped',
    file,
    ticket(owned),
    ticket(`${stored} by.textContent = '-'; owner.value = ''`),
    'no longer shows what was entered: "Ann"',
  ],
  [
    'a page that contradicts its list',
    open,
    stock('$20.00'),
    stock('$26.00'),
    'no longer says what the list did: "$20.00"',
  ],
  [
    'an old error that stays',
    click,
    editor('box.remove(); fault.remove()'),
    editor('box.remove()'),
    'The error "Name is taken" is still there.',
  ],
  [
    'a dialog that stays',
    click,
    editor('box.remove(); fault.remove()'),
    editor('fault.remove()'),
    'The dialog "Edit" is still there.',
  ],
  [
    'a stuck button',
    click,
    editor(''),
    editor("this.disabled = true; this.textContent = 'Saving'"),
    'left the button "Saving" disabled',
  ],
  [
    'a lost confirmation',
    pay,
    ledger('90.00', debit),
    ledger('90.00', `${debit} out.textContent = ''`),
    'no longer confirms',
  ],
  ['a lost column', visit, table('Name', 'Price', 'Stock'), table('Name', 'Stock'), 'The table has 2 columns'],
  ['a second record with no role', click, flat(''), flat('b.remove()'), 'also removed "Milk", "Dairy"'],
  ['a revealed password', click, login(''), login("word.type = 'text'"), 'shows its password'],
  [
    'an invisible price',
    total,
    showing('<p>$4</p>'),
    showing('<p style="color:#fff">$4</p>'),
    '"$4" has the colour of its background',
  ],
  [
    'a broken picture',
    total,
    showing(''),
    showing('<img src="/hero.png" width="300" height="200">'),
    'A picture is broken: /hero.png',
  ],
  ['an endless wait', total, showing(''), showing('<p>Loading…</p>'), 'still waiting'],
  ['a sentence with a hole', total, receipt('Ann'), receipt('undefined'), 'The page shows undefined'],
  ['an empty column', visit, stocked, rows({ Figs: '', Tea: '', Oats: '', Rice: '' }), 'The column "Status" is empty.'],
  [
    'one more error',
    click,
    refusing('Name is too short'),
    refusing('Name is too short', 'Date is not valid'),
    'one more error: "Date is not valid"',
  ],
  [
    'a stack trace',
    click,
    editor(''),
    editor("out.textContent = 'at save (app/user.js:12:3) at run (app/main.js:4:1)'"),
    'shows a stack trace',
  ],
  [
    'a missing value in the label of a button',
    total,
    showing('<button>Show 2 more</button>'),
    showing('<button>Show undefined more</button>'),
    'shows undefined',
  ],
  ['the year 1970', total, showing('<p>May 4, 2026</p>'), showing('<p>January 1, 1970</p>'), 'the date of time zero'],
  [
    'a text lost below a new status',
    file,
    ticket(`priority.textContent = 'Low'`, '<p id="note">It drips</p>'),
    ticket(`priority.textContent = 'Low'; note.remove()`, '<p id="note">It drips</p>'),
    'also removed "It drips"',
  ],
  [
    'a text lost below a value that was entered, and a notice above its heading',
    file,
    ticket(`priority.textContent = owner.value; by.textContent = 'Updated'`, '<p id="note">It drips</p>'),
    ticket(
      `priority.textContent = owner.value; by.textContent = 'Updated'; note.remove()`,
      '<p id="note">It drips</p>',
    ),
    'also removed "It drips"',
  ],
  [
    'a text lost by a save that adds to the address',
    file,
    ticket(`history.pushState(0, '', '?saved=1')`, '<p id="note">It drips</p>'),
    ticket(`history.pushState(0, '', '?saved=1'); note.remove()`, '<p id="note">It drips</p>'),
    'also removed "It drips"',
  ],
  [
    'swapped columns',
    visit,
    tasks(taskHeads, 1, 2),
    tasks(['No', 'Owner', 'Status'], 1, 2),
    'The values of the columns "Owner" and "Status" have changed places.',
  ],
  [
    'a reversed order',
    visit,
    tasks(taskHeads, 12, 9, 7, 3),
    tasks(taskHeads, 3, 7, 9, 12, 13),
    'sorted the other way round by "No"',
  ],
  [
    'a stale total',
    visit,
    timesheet('3:30', '1:30', '2:00'),
    timesheet('2:00', '1:30', '2:00'),
    '"Hours: 2:00" no longer agrees with its list, which makes 3.5.',
  ],
  [
    'a count that is not that of the list',
    click,
    narrowing("tally.textContent = '1 results'"),
    narrowing("tally.textContent = '2 results'", 5),
    '"2 results" no longer agrees with its list, which makes 1.',
  ],
  [
    'a default that is not saved',
    click,
    booked,
    booking(['Suite', '$120.00', 'Ann', '25 points']),
    'no longer says "Double"',
  ],
  [
    'another price after paying',
    click,
    booked,
    booking(['Double', '$150.00', 'Ann', '25 points']),
    'no longer says "$120.00"',
  ],
  ['a figure of zero', click, booked, booking(['Double', '$120.00', 'Ann', '0 points']), 'figure of zero: "0 points"'],
  [
    'a form that opens empty',
    ['Visit /', 'Click "Edit"'],
    editable('Oslo'),
    editable(''),
    'no longer comes with "Oslo"',
  ],
  [
    'a link that one page lacks',
    help,
    sections(fullMenu, fullMenu),
    sections(fullMenu, ['Home', 'Help']),
    'lacks the link "Offers"',
  ],
  [
    'a filter that sorting drops',
    ['Visit /', 'Click "Red"', 'Click "Cheapest"'],
    filtered('colour=red&by=price'),
    filtered('by=price'),
    'Step 3: The step led to /list?by=price',
  ],
  ['overlapping texts', visit, labels(''), labels('position:absolute'), 'printed over each other'],
  [
    'a list that comes back short',
    clear,
    shelf('show(goods)'),
    shelf('show(goods.slice(0, 3))'),
    'came back without "Figs" and more',
  ],
  ['a list that comes back reversed', clear, shelf('show(goods)'), shelf('show(goods.reverse())'), 'in another order'],
  ['a page that asks for no styles', total, styled('app.css'), page('<p>Total $36.00</p>'), 'has lost its styles'],
  [
    'each record twice',
    visit,
    tasks(taskHeads, 1, 2, 3),
    tasks(taskHeads, 1, 1, 2, 2, 3, 3),
    'each of its records twice',
  ],
  ['an edited record that jumps', budget, sheet(''), sheet('list.append(Food)'), 'also moved the record with "150.00"'],
  [
    'a twin in the sidebar of the next page',
    addFolder,
    folders(twoFolders, ['Inbox', 'Trips 4', 'Spam']),
    folders(twoFolders, ['Inbox', 'Trips 4', 'Trips 0', 'Spam']),
    '"Trips" was added twice.',
  ],
  ['a table with its oldest day first', visit, dated(days), dated(days.toReversed()), 'the other way round by "Day"'],
  [
    'days with no table that turn round',
    ['Visit /', 'Click "Clear"'],
    diary('show(days)'),
    diary('show(days.reverse())'),
    'the other way round by date',
  ],
  [
    'a balance of like payments that is zero',
    visit,
    payments('-1,012.75', '1,000.25', '12.50'),
    payments('0.00', '1,000.25', '12.50'),
    'no longer add up',
  ],
  [
    'a price that is copied to the next row',
    click,
    prices(''),
    prices("other.textContent = '$4.50'"),
    'also changed "Oats $7.00" to "$4.50"',
  ],
  [
    'a filter with no name that is reset',
    click,
    filters(statusBox, ''),
    filters(statusBox, "state.value = 'Any'"),
    'also changed the combobox beside "Status"',
  ],
  [
    'the key of a translation',
    total,
    showing('<p>Your cart is empty'),
    showing('<p>cart.empty_title'),
    'a code in place of words',
  ],
  ['an id in place of a name', total, showing('<p>Groceries'), showing(`<p>${anId}`), 'a code in place of words'],
])('%s fails its step', async (_name, steps, sound, changed, reason) => {
  await using project = await projectWith({ flow: steps });
  const [first, second] = await outcomes(project, sound, changed);
  expect(first.outcome).toBe('passed');
  expect(second.first).toMatchObject({
    verdict: 'failed',
    code: 'UNEXPECTED_CHANGE',
    reason: expect.stringContaining(reason),
  });
});

test.concurrent.each([
  ['more rows', remove, pantry(['Oats', 'Rice']), pantry(['Tea', 'Oats', 'Rice', 'Figs'])],
  ['a full list that pushes its last line off', comment, feed(['One', 'Two']), feed(['Six', 'Ten', 'One', 'Two'])],
  [
    'a slow reply, and analytics',
    save,
    profile(),
    profile(post() + post('/api/track'), '', reply('{}', { after: 700 })),
  ],
  ['a write that has moved', save, profile(), profile(post('/api/v2/profile'))],
  [
    'the end of a list, with its pager',
    remove,
    pantry(['Oats', 'Rice'], '', pager),
    pantry(['Oats', 'Rice'], 'pager.remove()', pager),
  ],
  [
    'a form that has nothing to save',
    ['Type "Oslo" into "City"', ...save.slice(1)],
    { ...profile(), '/': form(post()).replace('Oslo', 'Rome') },
    profile(''),
  ],
  [
    'a step that finds its work done',
    ['Visit /', 'Click "Save"'],
    profile(),
    { '/': form('return;').replace('"out">', '"out">Saved') },
  ],
  [
    'a red notice, and a count of failures',
    total,
    showing(''),
    showing('<div style="color:red"><p role="alert">Half price</p><p>1 failed</p></div>'),
  ],
  ['a new notice', save, profile(), profile(post(), '<p role=alert>All is well</p><p style=color:red>Sale today</p>')],
  ['a generated name in the address', open, orders('/orders/1'), orders('/orders/brave-otter')],
  [
    'another bundle, and one missing picture',
    total,
    styled('app.1a.css'),
    styled('app.2b.css', true, '<img src="/ann.png?t=1"><img src="/ann.png?t=2">'),
  ],
  [
    'what other users wrote',
    total,
    showing(''),
    showing('<ul><li style="color:red"><a href="/7">Error: x is undefined</a><li>Why is my variable undefined?</ul>'),
  ],
  ['another balance', pay, ledger('90.00', debit), ledger('70.00', debit, '10.00')],
  [
    "someone else's payment at the same moment",
    pay,
    ledger('90.00', debit),
    ledger('90.00', `${debit} add(checking, -7.3); add(savings, 31)`),
  ],
  [
    'one more amount in a sum',
    visit,
    bill('Goods 16.00', 'Post 6.00', 'Total 22.00'),
    bill('Goods 16.00', 'Post 6.00', 'Tax 2.00', 'Total 24.00'),
  ],
  ['a clock that moves on', file, ticket(owned), ticket(`${owned} seen.textContent = '4 minutes'`)],
  ['a reworded confirmation', pay, ledger('90.00', debit), ledger('90.00', `${debit} out.textContent = 'All done'`)],
  ['a renamed column', visit, table('Name', 'Price', 'Stock'), table('Name', 'Cost', 'Stock')],
  [
    'white on a picture',
    total,
    showing(''),
    showing('<p style="color:#fff; background-image:linear-gradient(#000, #222)">Sale</p>'),
  ],
  [
    'a row that went late at the first pass',
    [...click, 'Verify "Milk" is not shown'],
    flat('setTimeout(() => b.remove(), 1500)'),
    flat('b.remove()'),
  ],
  ['an error in other words', click, refusing('Name is too short'), refusing('Give a longer name')],
  [
    'a heartbeat that fails',
    save,
    profile(),
    { ...profile(`${post()} ${post('/beat')} setInterval(() => { ${post('/beat')} }, 3000);`), '/beat': json({}, 503) },
  ],
  [
    'columns that move with their values',
    visit,
    tasks(taskHeads, 1, 2),
    page(grid(['No', 'Owner', 'Status'], [1, 'Ann', 'Open'])),
  ],
  ['an order that held by chance', visit, tasks(taskHeads, 12, 9, 7, 3), tasks(taskHeads, 12, 14, 9, 7, 3)],
  ['a total over several pages', visit, timesheet('3:30', '1:30', '2:00'), timesheet('9:00', '1:30', '2:00', '1:00')],
  ['other hours', visit, timesheet('3:30', '1:30', '2:00'), timesheet('4:45', '2:45', '2:00')],
  ['work that is given out in turns', click, booked, booking(['Double', '$120.00', 'Bob', '40 points'])],
  ['a link that rotates', help, sections(fullMenu, fullMenu), sections(fullMenu, ['Home', 'Sale', 'Help'])],
  ['a link that all pages have lost', help, sections(fullMenu, fullMenu), sections(['Home', 'Help'], ['Home', 'Help'])],
  ['boxes that cover a text', visit, labels(''), labels('position:absolute; background:#ddd')],
  ['a list that others have added to', clear, shelf('show(goods)'), shelf("show(['Milk', ...goods.slice(0, 4)])")],
  ['a list in which others have moved a record', clear, shelf('show(goods)'), shelf('show([goods.pop(), ...goods])')],
  ['one record that was entered twice', visit, tasks(taskHeads, 1, 2, 3), tasks(taskHeads, 1, 1, 2, 3, 4, 5)],
  ['a quantity that is no longer one', visit, basket('$11.00', tea, oats), basket('$15.00', ['Tea', '$4.00', 2], oats)],
  ['a second page behind a full first one', visit, basket('$11.00', tea, oats), basket('$30.00', tea, oats)],
  ['a discount of the day', visit, listed(priced, '<p>Total $20.00'), listed(priced, '<p>Sale -$2.00<p>Total $18.00')],
  [
    'a record with a badge',
    visit,
    listed(priced, '<p>Total $20.00'),
    listed(priced.with(0, `${priced[0]} <a href="/new">New</a>`), '<p>Total $20.00'),
  ],
  ['a list that now fits on one page', click, searchable(5, 57), searchable(4, 4)],
  ['new rows that have no status yet', visit, stocked, rows({ Figs: '', Salt: '', Milk: '' })],
  [
    'a column that only some data has',
    visit,
    page(grid(['Name', 'Price', 'Discount'], ['Tea', '$4', '10%'])),
    page(grid(['Name', 'Price'], ['Oats', '$7'])),
  ],
  ['a transfer the other way', visit, transfers(['Ann', 'Bob', '$4']), transfers(['Bob', 'Ann', '$9'])],
  [
    'a column that the last run hid',
    ['Visit /', 'Click "Hide Price"'],
    withControl(table('Name', 'Price', 'Stock'), 'Hide Price'),
    withControl(table('Name', 'Stock'), 'Hide Price'),
  ],
  [
    'an order that the last run chose',
    ['Visit /', 'Click "Sort by No"'],
    withControl(tasks(taskHeads, 12, 9, 7, 3), 'Sort by No'),
    withControl(tasks(taskHeads, 3, 7, 9, 12), 'Sort by No'),
  ],
  [
    'records that two runs have imported',
    visit,
    listed(['Figs', 'Oats', 'Tea']),
    listed(['Figs', 'Figs', 'Oats', 'Oats', 'Tea', 'Tea']),
  ],
  ['the form of another first record', ['Visit /', 'Click "Change"'], people('Oslo', 'Rome'), people('Bern', 'Oslo')],
  ['work that nobody is given', click, booked, booking(['Double', '$120.00', 'Unassigned', '25 points'])],
  [
    'free delivery, and a quick reply',
    click,
    booking(['$120.00', 'Delivery $12.00', 'Made 14 seconds ago']),
    booking(['$120.00', 'Delivery $0.00', 'Made 0 seconds ago']),
  ],
  [
    'a record that has left a view',
    ['Visit /', 'Click "Open"'],
    narrowed('Tea', 'Oats', 'Rice'),
    narrowed('Tea', 'Rice'),
  ],
  [
    'a count in the menu that runs out',
    help,
    sections(['Home', 'Unread 2', 'Help'], ['Home', 'Unread 1', 'Help']),
    sections(['Home', 'Unread 1', 'Help'], ['Home', 'Help']),
  ],
  ['a record that someone deletes meanwhile', clear, shelf('show(goods)'), shelf('show(goods.slice(0, 4))')],
  [
    'a filter that hid nothing on the first day',
    ['Visit /', 'Click "Clear"'],
    shelf("fetch('/api'); show(goods)"),
    shelf('show(goods.slice(0, 2))'),
  ],
  [
    'a banner that had the only style sheet',
    visit,
    page('<style>b { color: tan }</style><b>Sale</b><p style="font-family:Arial">Tea'),
    page('<p style="font-family:Arial">Tea'),
  ],
  [
    'a filter that is not preset today',
    ['Visit /', 'Click "Coats"', 'Verify "Red" is not shown', 'Click "Cheapest"'],
    remembered('?colour=red'),
    remembered(''),
  ],
  [
    'a full chat that drops its first line',
    comment,
    chat('', append, 'One', 'Two'),
    chat('', append, 'One', 'Two', 'Six'),
  ],
  [
    'a button that repeats the title of a new link',
    total,
    showing(''),
    showing('<a href="/7">Check for null</a> <button aria-label="Close Check for null">x</button>'),
  ],
  [
    'a tip that goes while a full list moves on',
    comment,
    chat('', prepend, 'One', 'Two'),
    chat('<p id="tip">Be kind</p>', prepend, 'Six', 'One', 'Two'),
  ],
  [
    'a banner on a picture',
    visit,
    page(twoLines),
    page(
      `${twoLines}<div style="position:absolute; top:0"><img src="${picture}" style="position:absolute"><div style="position:relative"><p>Big sale<p>Only today</div></div>`,
    ),
  ],
  ['pins that crowd on a map', visit, pins(100), pins(8)],
  [
    'a full list whose new line repeats one above its heading',
    ['Visit /', 'Type "Hello" into "Comment"', 'Click "Post"'],
    chat('<p>Hello</p><h2>Today</h2>', prepend, 'One', 'Two'),
    chat('<p>Hello</p><h2>Today</h2>', prepend, 'Six', 'One', 'Two'),
  ],
  [
    'an edit that other amounts sort elsewhere',
    budget,
    sheet(''),
    sheet('list.prepend(Food)', ['90.00', '20.00', '10.00', '5.00']),
  ],
  ['a record that someone else moves during an edit', budget, sheet(''), sheet('list.prepend(Fun)')],
  ['a new notice of an edit', budget, sheet(''), sheet("list.insertAdjacentHTML('afterend', '<p>Set to 150')")],
  [
    'a name that the last run left in the sidebar',
    addFolder,
    folders(twoFolders, ['Inbox', 'Trips', 'Spam']),
    folders(['Inbox', 'Trips', 'Spam'], ['Inbox', 'Trips', 'Trips', 'Spam']),
  ],
  [
    'a name that the last run left on the next page',
    addFolder,
    folders(twoFolders, twoFolders, '<p>Trips'),
    folders(twoFolders, twoFolders, '<p>Trips<p>Trips'),
  ],
  [
    'days in an order that the last run chose',
    ['Visit /', 'Click "Clear"'],
    diary('show(days)'),
    diary('show(days)', days.toReversed()),
  ],
  [
    'days that are written the other way',
    visit,
    dated(['04/03/2025', '03/04/2024', '02/05/2023', '01/06/2022']),
    dated(['03/04/2025', '04/03/2024', '05/02/2023', '06/01/2022']),
  ],
  ['one more payment', visit, payments('-19.81', '7.31', '12.50'), payments('-22.81', '7.31', '12.50', '3.00')],
  ['a sum of this month, in a new month', visit, spent('19.81'), spent('0.00')],
  ["a list's total of today, on another day", visit, logged('3:30'), logged('0:00')],
  ['round amounts that added up by chance', visit, sheet(''), sheet('', ['45.00', '20.00', '10.00', '5.00'])],
  [
    'prices that added up by chance',
    visit,
    sheet('', ['19.99', '9.99', '10.00', '5.00']),
    sheet('', ['24.99', '9.99', '10.00', '5.00']),
  ],
  ['a price that someone else changes', click, prices(''), prices("other.textContent = '$7.90'")],
  ["a choice in someone else's record", click, filters('Leak', ''), filters('Leak', "state.value = 'Any'")],
  [
    'new records with codes for names',
    visit,
    log('Tea', 'Oats', 'Rice'),
    log('Tea', anId, 'order.was_paid', 'Oats', 'Rice'),
  ],
  [
    'a file or a host in place of a name',
    total,
    showing('<p>Notes<p>of<p>my<p>Shop'),
    showing('<p>my_notes.txt<p>of<p>my<p>shop.example.online'),
  ],
  [
    'a name that two runs have left in the sidebar',
    addFolder,
    folders(twoFolders, ['Inbox', 'Trips', 'Spam']),
    folders(['Inbox', 'Trips', 'Trips', 'Spam'], ['Inbox', 'Trips', 'Trips', 'Trips', 'Spam']),
  ],
  [
    'an edit that other times sort elsewhere',
    ['Visit /', 'Type "11:30" into "Time"', 'Click "Save"'],
    agenda('09:00', '10:00', '12:00'),
    agenda('09:00', '10:00', '11:00'),
  ],
  [
    'a notice that went beside the new line at the first pass',
    ['Visit /', 'Type "Hello" into "Comment"', 'Click "Post"'],
    chat('<p id="tip">Signed in</p>', prepend, 'One', 'Two'),
    chat('<p>Signed in</p>', prepend, 'One', 'Two'),
  ],
  [
    'an order that a button of the last run chose',
    ['Visit /', 'Click "Oldest first"'],
    byAge(days),
    byAge(days.toReversed()),
  ],
  [
    'a list that was sorted late at the first pass',
    ['Visit /', 'Click "Oldest first"', 'Verify "Sorted" is shown'],
    sortsAfter(6_000),
    sortsAfter(0),
  ],
  ['a total that no longer covers a paid invoice', visit, invoices('$19.81', 'Open'), invoices('$12.50', 'Paid')],
  ['another product of the category that sells out', addFolder, products(12), products(0)],
])('%s passes, and changes no file', async (_name, steps, sound, changed) => {
  await using project = await projectWith({ flow: steps });
  // The row that goes late takes longer than the harness waits.
  await project.write({ 'qa/config.yaml': 'commandTimeout: 10s\nvideo: false' });
  await outcomes(project, sound);
  const files = await project.read('qa/effects');
  expect(Object.keys(files)).toHaveLength(1);
  expect((await outcomes(project, changed))[0].outcome).toBe('passed');
  expect(await project.read('qa/effects')).toEqual(files);
});

// The app syncs after a delay, so a slower machine sees the request a step sooner.
const sync = post('/api');
const tabs = (onLoad, onFirst, onSecond, onThird) =>
  page(
    `<p id="out"></p><script>${onLoad}</script>${[onFirst, onSecond, onThird]
      .map(
        (onClick, at) => `<button onclick="${onClick} out.textContent = 'Page ${'ABC'[at]}'">Tab ${'ABC'[at]}</button>`,
      )
      .join('')}`,
  );
const ping = sync.replace("'x'", "'y'");
const beacon = "navigator.sendBeacon('{{otherUrl}}/api', 'x');";

test.concurrent.each([
  ['comes a step sooner', tabs('', '', sync, ''), tabs('', sync, '', ''), /^passed/],
  ['comes two steps sooner', tabs('', '', '', sync), tabs('', sync, '', ''), /^passed/],
  ['comes sooner each time', tabs('', '', sync, sync), tabs('', sync, sync, ''), /^passed/],
  ['joins that of the step before', tabs('', sync, ping, ''), tabs('', sync + ping, '', ''), /^passed/],
  ['comes during the setup', tabs('', sync, '', ''), tabs(sync, '', '', ''), /^passed/],
  ['is sent by one of two steps', tabs('', sync, sync, ''), tabs('', sync, '', ''), /Step 2: The step no longer sends/],
  ['only the setup still sends', tabs(sync, '', sync, ''), tabs(sync, '', '', ''), /Step 2: The step no longer sends/],
  [
    'is lost while the setup has one for another site',
    tabs(beacon, sync, '', ''),
    tabs(beacon, '', '', ''),
    /Step 1: The step no longer sends/,
  ],
])('a write that %s', async (_name, sound, changed, expected) => {
  await using project = await projectWith(
    {},
    { 'qa/tests/flow.yaml': `setup: waitForSettled()\nsteps: ['Click "Tab A"', 'Click "Tab B"', 'Click "Tab C"']` },
  );
  const [first, second] = await outcomes(project, sound, changed);
  expect(first.outcome).toBe('passed');
  expect(second.outcome).toMatch(expected);
});

test.concurrent('an accepted change is expected from then on, and accepts no other', async () => {
  await using project = await projectWith({ flow: save });
  const changed = profile(`${post()} city.value = '';`);
  const [first, failed] = await outcomes(project, profile(), changed);
  await expect(acceptChanges(project.dir, first)).rejects.toThrow(/has no unexpected change/);
  expect(await acceptChanges(project.dir, failed)).toMatchObject([{ test: 'flow', step: 2 }]);
  const later = await outcomes(project, changed, profile(''));
  expect(later.map(({ verdict }) => verdict)).toEqual(['passed', 'failed']);
});

test.concurrent('a write that came with an accepted change is missed when it goes', async () => {
  await using project = await projectWith({ flow: save });
  const clear = "city.value = '';";
  const [, failed] = await outcomes(project, profile(), profile(post() + post('/api/track') + clear));
  await acceptChanges(project.dir, failed);
  const [later] = await outcomes(project, profile(post() + clear));
  expect(later.outcome).toContain('The step no longer sends POST /api/track.');
});

test.concurrent('what was wrong at the first pass is a warning, and an edited test starts anew', async () => {
  await using project = await projectWith({ flow: total });
  for (const { first } of await outcomes(project, styled('app.css', false), styled('app.css', false)))
    expect(first).toMatchObject({
      verdict: 'passed',
      steps: [{ warnings: [expect.stringContaining('stylesheet')] }, {}],
    });
  await project.write({ 'qa/tests/flow.md': '# flow\n1. Go to /\n2. Verify "Total $36.00" is shown\n' });
  expect((await outcomes(project, showing('<p>NaN</p>')))[0].outcome).toBe('passed');
});

test.concurrent('a test that fails records nothing, and a damaged file is reported and kept', async () => {
  await using project = await projectWith({ flow: total });
  await outcomes(project, { '/': 'Total $1' });
  expect(await project.read('qa/effects')).toEqual({});
  await outcomes(project, showing(''));
  const damaged = { [Object.keys(await project.read('qa/effects'))[0]]: '<<<<<<< HEAD\n' };
  await project.write(damaged);
  expect((await outcomes(project, showing('')))[0].warnings).toEqual([expect.stringContaining('is damaged')]);
  expect(await project.read('qa/effects')).toEqual(damaged);
});

test.concurrent('a target can ignore a region and a request', async () => {
  const config =
    "targets: { app: { url: 'localhost:1', ignoreChanges: { regions: ['#out'], requests: [/api/profile] } } }";
  await using project = await projectWith({ flow: save }, {}, config);
  const results = await outcomes(project, profile(), profile(post(), '<p>NaN</p>', json({}, 422)));
  expect(results.map(({ outcome }) => outcome)).toEqual(['passed', 'passed']);
});

test.concurrent("a step's screenshot shows what its check waited for", async () => {
  await using project = await projectWith({
    flow: ['Visit /', 'Click "Save" → "Saved" is shown', 'Verify "Save" is shown'],
  });
  await project.write({ 'qa/config.yaml': 'commandTimeout: 10s\nvideo: false' });
  const late = page(`<p id="out"></p><a href="#" onclick="setTimeout(() => out.textContent = 'Saved', 900)">Save</a>`);
  const [{ first }] = await outcomes(project, late);
  const [opened, saved, checked] = first.steps.map(({ after }) => after.screenshot);
  expect([first.verdict, saved === opened, saved === checked]).toEqual(['passed', false, true]);
});

// One at a time, since the sessions of a browser all hear of a copy.
test.each([
  ['does nothing', '', [], /^failed.*The button "Save" did nothing/s],
  ['does nothing, as the test expects', '', ['Verify "Tea" is still shown'], /^passed/],
  ['changes only a style', "document.body.style.color = 'red'", [], /^passed/],
  ['moves the focus', 'field.focus()', [], /^passed/],
  ['copies', "navigator.clipboard.writeText('Tea')", [], /^passed/],
  ['stores', "localStorage.kept = 'Tea'", [], /^passed/],
  ['scrolls', 'window.scrollTo(0, 900)', [], /^passed/],
  ['answers late', 'setTimeout(() => field.remove(), 1500)', [], /^passed/],
])('at a first run, a button that %s', async (_name, onClick, more, expected) => {
  await using project = await projectWith({ flow: [...click, ...more] });
  const html = `<button onclick="${onClick}">Save</button><input id="field"><p style="height:3000px">Tea</p>`;
  expect((await outcomes(project, page(html)))[0].outcome).toMatch(expected);
});

const box = (style) => `<div style="position:absolute; left:0; top:0; width:400px; height:80px; ${style}"></div>`;

test.concurrent.each([
  ['white on white', '<p>Total <b style="color:#fff">$36.00</b></p>', /"\$36.00" cannot be read: it has the colour/],
  ['white on white, far down', '<p style="margin-top:3000px; color:#fff">Total $36.00</p>', /cannot be read/],
  ['under a box', `<p>Total $36.00</p>${box('background:#fff')}`, /cannot be read: .* covers it/],
  [
    'white on a box behind it',
    `${box('background:#000')}<p style="position:relative; color:#fff">Total $36.00</p>`,
    /^passed/,
  ],
  ['nearly transparent', '<p style="opacity:.02">Total $36.00</p>', /cannot be read/],
  [
    'under a pseudo-element',
    '<style>body::after { content: ""; position: fixed; inset: 0; background: #fff }</style><p>Total $36.00</p>',
    /cannot be read/,
  ],
  ['greyed out', '<p style="color:#eee">Total $36.00</p>', /^passed/],
  ['under a veil', `<p>Total $36.00</p>${box('background:#0004')}`, /^passed/],
  ['under a bar that can be scrolled from', `<p>Total $36.00</p>${box('position:fixed; background:#fff')}`, /^passed/],
])('a text that is %s', async (_name, html, expected) => {
  await using project = await projectWith({ flow: total });
  expect((await outcomes(project, { '/': html }))[0].outcome).toMatch(expected);
});
