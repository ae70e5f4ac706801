import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyAddress } from './addresses.ts';

const examples = {
  public:
    '1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 169.255.0.0 2606:4700::1',
  loopback: '127.0.0.1 127.255.255.254 0.0.0.0 ::1 :: 0:0:0:0:0:0:0:1 ::ffff:7f00:1 ::ffff:0.0.0.0',
  private: '10.0.0.0 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.0 100.127.255.255 198.18.0.1 fc00::1 fdff::1',
  'link-local': '169.254.0.0 169.254.255.255 fe80::1 febf::1 fe80::1%eth0 FE80::1%br-1a2b',
  metadata: 'fd00:ec2::254 100.100.100.200 168.63.129.16',
  reserved: '0.0.0.1 224.0.0.1 239.255.255.250 255.255.255.255 ff02::1 2001::1 100::1 ::7f00:1',
};

test.each(Object.entries(examples))('%s addresses', (kind, addresses) => {
  for (const address of addresses.split(' ')) expect(classifyAddress(address), address).toBe(kind);
});

test('an IPv4 address keeps its class inside every IPv6 form', () => {
  const firstHalf = fc.oneof(fc.nat(0xffff), fc.constantFrom(0, 0x0a00, 0x6440, 0x7f00, 0xa9fe, 0xc0a8, 0xe000));
  const property = fc.property(firstHalf, fc.nat(0xffff), (high, low) => {
    const dotted = [high >> 8, high & 255, low >> 8, low & 255].join('.');
    const hex = `${high.toString(16)}:${low.toString(16)}`;
    for (const form of [`::ffff:${dotted}`, `::ffff:${hex}`, `::ffff:0:${hex}`, `64:ff9b::${hex}`, `2002:${hex}::1`]) {
      expect(classifyAddress(form), form).toBe(classifyAddress(dotted));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
