/** One program on each line, with `⏎` for a line break. The right result of each is Node's. */
function programs({ raw: [table] }) {
  return table
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$'));
}

// In these tables `´` stands for a backtick and `§` for a dollar sign.
export const cases = {
  'implied semicolons': programs`
    var a = 1, b = 2⏎a⏎++⏎b⏎;[a, b]
    function f() { return⏎1 } f()
    var f = (x) => x + 1, g = f⏎(2)⏎g
    var a = [[7]]⏎[0]⏎a
    var a = 1 /*⏎*/ var b = 2; a + b
    var i = 0; do i++; while (i < 3) i
    x: for (;;) { for (;;) { break⏎x } break } 5
    if (0) 1⏎else 2
    var a = 1 var b = 2
    throw⏎1
    var f = ()⏎=> 1
    let⏎a = 4⏎a
    var let = 1; let⏎typeof let
    var async = 1⏎async⏎function f() { return 2 }⏎f()
  `,
  slashes: programs`
    var a = 8, g = 2, i = 2; a /g/i
    var r; if (1) /a/.test('a') && (r = 1); r
    function f() {} /a/.test('a')
    var f = function () {} / 2; f !== f
    ({ valueOf: () => 8 } / 2)
    var a = 4; a++ / 2
    var o = { if: (x) => x, return: 6 }; [o.if(8) / 2 / 2, o.return / 3 / 1]
    {} /[/]/.source
    var a = 9; a /= 3; [a, /=/.test('=')]
    for (const m of /a/.exec('a')) m
    var x = 1 ? {} / 1 : {} / 2; x !== x
    switch (1) { case 1: {} /a/.test('a') }
    ´§{8}´ / 2 + ´§{/}/.source}´
    var a⏎/a/.test('a')
    typeof /a/ + [6][0] / 3
  `,
  literals: programs`
    [0x1F, 0b11, 0o17, 017, 089, 1_000, .5, 5., 1e3, 1.5E-2, 1..toString(), 0.0_1, 0xe_1, 1?.5:2]
    1__0
    1_
    0b2
    3in[]
    '\x41\u0042\u{1F600}\0\101\8\q\v' + 'a\⏎b'
    '\u12'
    ´a§{´b§{{ c: 1 }.c}´}\´\§{x} § {}⏎´
    ´\1´
    var é = 1, §_ = 2, 名前 = 3, 𠮷 = 4; é + §_ + 名前 + 𠮷
    var o = { class: 1, new: 2, true: 3, 1e3: 4, get: 5, async: 6, set() { return 7 } }; [o, o.class, o?.new, o.set()]
    var a = 1, k = 'z'; ({ b: 0, a, [k + 1]: 2, 2: 0, 1: 0, ...'hi', ...null })
    var of = 1, get = 2, static = 3, yield = 4; of + get + static + yield
    #!/usr/bin/env baas⏎1
  `,
  scopes: programs`
    [f(), v]; function f() { return 1 } var v = 2
    x; let x
    typeof x; let x
    const c = 1; c = 2
    let a; let a
    let a; { var a }
    function f(a) { let a }
    var fs = []; for (let i = 0; i < 3; i++) fs.push(() => i); fs.map((f) => f())
    var fs = []; for (let i = 0, f = () => i; i < 2; i++) fs.push(f); fs.map((f) => f())
    for (const x of [x]);
    var before = typeof f; { function f() {} } [before, typeof f]
    if (true) function f() { return 1 }⏎f()
    let f = 1; { function f() {} } f
    function f() { made = 3 } f(); [made, delete made, typeof made]
    var f = function g(n) { g = 0; return n ? n * g(n - 1) : 1 }; [f(4), typeof g]
    function f(a, g = () => a) { var a = 2; return [a, g()] } f(1)
    function f(a = b, b) {} f()
    try { throw 1 } catch (e) { var e = 2 } e
    undefined = 1; var NaN = 2; var JSON = JSON || 0; [undefined, NaN, typeof JSON]
    var a = 1; this.b = () => 2; [globalThis.a, b(), (function () { return this === globalThis })()]
  `,
  functions: programs`
    var o = { n: 2, f() { return [1].map(() => this.n) } }; [o.f(), (o.f)(), o?.f(), (o?.f)(), o['f']()]
    function f(a, b) { a = 5; arguments[1] = 6; return [arguments[0], b, arguments.length, Array.isArray(arguments)] } f(1, 2, 3)
    function f() { return [[].slice.call(arguments, 1), (() => arguments[0])(), arguments] } f(1, 2)
    function P(n) { this.n = n } P.prototype.twice = function () { return this.n * 2 }; var p = new P(4); [p.twice(), p instanceof P, p.constructor === P, p]
    function F() { return [1] } [new F, new F().length, new (F.bind(null))]
    new (() => 1)
    function f(a, b) { return [this.x, a, b] } [f.call({ x: 1 }, 2), f.apply({ x: 1 }, [2, 3]), f.bind({ x: 1 }, 2)(3)]
    const f = (a, b = 1) => 0, { g = function () {} } = {}; [f.name, f.length, g.name, String(f)]
    function E(m) { this.message = m } E.prototype = Object.create(Error.prototype); var e = new E('x'); [e instanceof Error, String(e)]
    function depth(n) { return n && 1 + depth(n - 1) } depth(3000)
    var { a, b: { c = 2 } = {}, ['d']: [e, , ...f], ...rest } = { a: 1, d: 'wxyz', z: 0 }; [a, c, e, f, rest]
    var a = 1, b = 2, o = {}; [a, b] = [b, a]; ({ x: o.y, z: [o.w = 3] } = { x: 1, z: [] }); [a, b, o]
    var [a, ...b, c] = []
    var o = null; [o?.a.b.c, o?.[missing], o?.(), delete o?.a]
    var o = null; (o?.a).b
    a?.b = 1
    new Date?.x
  `,
  'completion values': programs`
    1; var a = 2; function f() {}
    1; if (false) 2
    1; {} ;
    1; for (var i = 0; i < 2; i++) i
    1; try { 2 } finally { 3 }
    1; try { 2; throw 0 } catch {}
    a: { 1; break a; 2 }
    switch (3) { default: 'd'; case 1: 'one'; break; case 2: 'two' }
    function f() { 5 } 1; var x = f()
    [undefined, () => 1, NaN, -0, new Date(0), new Map([[1, 2]]), /a/, new Error('x'), { toJSON: () => 1 }, new String('s')]
  `,
  library: programs`
    var m = /(?<year>\d{4})-(?<month>\d\d)/.exec('on 2031-04'); [m, m.index, m.input, m.groups]
    '2031-04'.replace(/(?<y>\d+)-(\d+)/, "§2/§<y> §§ §0 §3 §10 §01 §<no> §' §")
    'a1b2'.replace(/(?<d>\d)/g, (all, d, at, text, groups) => [d, at, text, groups.d])
    var r = /o/g, found = []; while (r.exec('foo boo')) found.push(r.lastIndex); found
    ['1\u00a0036\u202f€'.replace(/\s/g, ''), 'a\r\nb\r\n'.match(/^.*§/gm), 'ÉCOLE'.match(/\p{Lu}+/u), '😀'.match(/./g).length]
    [/^.{1500,2500}§/.test('x'.repeat(2000)), /^.{1500,2500}§/.test('x'.repeat(1499)), /a{,2}]/.test('a{,2}]'), /\cJ\c/.test('\n\\c')]
    [/(?:(a)|b)+/.exec('ab'), /(a*)?b/.exec('b'), String(new RegExp('a/b', 'ig')), /a/y.sticky]
    new RegExp('(')
    /a/gg
    [(1234567.891).toLocaleString('de-DE'), (5).toLocaleString('en-US', { style: 'currency', currency: 'USD' }), [1000, 2].toLocaleString('en-US')]
    ['a10', 'a2', 'B1'].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    new Date(Date.UTC(2030, 1, 3)).toLocaleDateString('en-GB', { timeZone: 'UTC', month: 'long', day: 'numeric' })
    [new Date(5) - new Date(2), typeof (new Date(0) + 1), Date.parse('2030-01-01T00:00Z'), Date.now() > 0]
    new Date(NaN).toISOString()
    [btoa('hi'), atob('aGk='), encodeURI('/a b?é'), decodeURI('%20')]
    decodeURIComponent('%')
    JSON.parse('{"a":[1,2],"b":3}', (key, v) => (key === 'b' ? undefined : typeof v === 'number' ? v * 2 : v))
    var o = JSON.parse('{"__proto__":{"x":1}}'); [o, o.x, {}.x]
    var o = {}; o.self = o; JSON.stringify(o)
    var a = [1]; a.push(a); a + ''
    Array.from({ length: 200 }, (_, i) => [(i * 37) % 11, i]).sort((a, b) => a[0] - b[0])
    var a = [1, 2, 3]; a.splice(1, 1, ...Array(2000).fill(0)); a.length = 2001; a[2003] = 1; [a.length, a.at(-4), 2002 in a]
    var o = Object.freeze({ a: 1 }); o.a = 2; delete o.a; [o, Object.isFrozen(o)]
    Object.freeze([]).push(1)
    var e = new TypeError('bad', { cause: 1 }); [e.name, e.cause, e instanceof Error, ´§{e}´, Object.keys(e), typeof e.stack]
    var keys = []; for (var k in Object.assign(Object.create({ up: 1 }), { b: 1, 1: 1 })) keys.push(k); keys
    var m = new Map([['a', 1]]), seen = []; m.forEach((v, k) => seen.push(k, v)); [seen, m.size, m.keys().next(), Object.fromEntries(m)]
    var s = 'ab'.repeat(100), w = 'ab'.repeat(30); [(s + 'c').indexOf(w + 'c'), ('c' + s).lastIndexOf('c' + w), s.includes(w + 'b')]
    Math.max(...Array.from({ length: 50000 }, (_, i) => i))
  `,
  addresses: programs`
    var u = new URL('HTTPS://ann:pw@Shop.test:8443/a b/../c?q=1#top'); [u, u.origin, u.host, u.port, u.pathname, u.search, u.hash, u.username]
    [new URL('../x', 'http://a.test/b/c/').href, new URL('/y', new URL('http://a.test')) + '', URL.canParse('/x'), URL.canParse('/x', 'http://a')]
    new URL('/relative')
    URL('http://a.test')
    var u = new URL('http://a.test'); u.href = 'nonsense'
    var u = new URL('http://a.test/?a=1'), q = u.searchParams; q.set('b', 'x y&é'); u.pathname = 'é'; var h = u.href; u.search = 'c=3'; [h, q.get('c'), q.get('a'), q.size]
    var u = new URL('http://a.test/?a=1'); u.searchParams.delete('a'); var h = u.href; u.search = new URLSearchParams({ n: 1 }); u.port = 81; [h, u, u instanceof URL]
    var q = new URLSearchParams('?b=2&a=1&b=%33'); q.append('c', null); q.sort(); [q.getAll('b'), q.has('z'), [...q], [...q.keys()], Object.fromEntries(q), ´§{q}´]
    var seen = []; new URLSearchParams(new Map([['a', [1, 2]]])).forEach((v, k) => seen.push(k, v)); [seen, new URLSearchParams() + '', new URLSearchParams([['?', '']]).get('?')]
    new URLSearchParams('a=1').get()
  `,
};
