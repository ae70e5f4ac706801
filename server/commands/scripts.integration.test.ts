import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();
const evaluate = "evaluateJS(getValue('source'))";

test('evaluateJS gives JSON for whatever a script ends in', async () => {
  await using page = await open('<title>Shop</title><script>document.head.fiber = { node: document.head }</script>');
  for (const [source, expected] of [
    [
      '({ at: [new Date(0)], n: 1n, f() {}, gap: [undefined] })',
      { at: ['1970-01-01T00:00:00.000Z'], n: 1, gap: [null] },
    ],
    ['var part = { n: 1 }; [part, part]', [{ n: 1 }, { n: 1 }]],
    ['[new DOMRect(1, 2, 3, 4)]', [expect.objectContaining({ x: 1, bottom: 6 })]],
    ['document.head', {}],
    ['window.open(location.href)', {}],
    ['{ a: 1 }', { a: 1 }],
    ['{ let a = 1; a + 1 }', 2],
    ['async () => document.title;', 'Shop'],
    ["window.later = () => saw('called')", undefined],
  ]) {
    expect(await page.value(evaluate, { values: { source } }), source).toEqual(expected);
  }
  expect(await page.seen()).toEqual([]);
  const circular = await page.failure(evaluate, { values: { source: 'var o = {}; o.o = o' } });
  expect(circular.message).toContain('circular');
});

test('console records hold no part of a secret that Chrome would shorten', async () => {
  await using page = await open('');
  const token = `eyJhbGciOi ${'0123456789'.repeat(12)}`;
  const program = `evaluateJS('var token = "' + getSecret('token') + '"; console.log({ token, n: 1 }, [token], token)');
    getConsoleMessages().at(-1).text`;
  expect(await page.value(program, { secrets: { token } })).toBe('{token: …, n: 1} […] <secret>');
});

test('WebRTC sends no UDP, which would go around the network policy', async () => {
  const socket = createSocket('udp4');
  const packets = [];
  socket.on('message', (packet) => packets.push(packet));
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  try {
    await using page = await open('');
    const source = `const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${socket.address().port}' }] });
      const found = [];
      peer.createDataChannel('data');
      await new Promise((resolve) => {
        peer.onicecandidate = ({ candidate }) => {
          if (candidate) found.push(candidate.protocol);
          if (!candidate || candidate.protocol === 'udp') resolve();
        };
        peer.setLocalDescription();
      });
      found`;
    expect(await page.value(evaluate, { values: { source } })).not.toContain('udp');
    expect(packets).toEqual([]);
  } finally {
    socket.close();
  }
});
