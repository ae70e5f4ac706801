import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type AddressClass = 'public' | 'private' | 'loopback' | 'link-local' | 'metadata' | 'reserved';

/** The first range that holds an address decides. */
const ranges = (
  [
    ['link-local', ['169.254.0.0/16', 'fe80::/10']],
    // Where AWS, Google, Alibaba, Azure and Oracle hand out a machine's credentials, outside the link-local ranges.
    ['metadata', ['fd00:ec2::/64', 'fd20:ce::254/128', '100.100.100.200/32', '168.63.129.16/32', '192.0.0.192/32']],
    ['loopback', ['127.0.0.0/8', '::1/128']],
    ['private', ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7', 'fec0::/10']],
    // Set aside for protocols, examples and benchmarks, yet in use on VPNs and container networks.
    ['private', ['192.0.0.0/24', '192.0.2.0/24', '198.18.0.0/15', '198.51.100.0/24', '203.0.113.0/24']],
    ['private', ['2001:db8::/32', '3fff::/20', '64:ff9b:1::/48']],
    // "This network", multicast, broadcast, and Teredo, which hides the IPv4 address that it leads to.
    ['reserved', ['0.0.0.0/8', '224.0.0.0/4', '255.255.255.255/32', '2001::/32']],
    ['private', ['240.0.0.0/4']],
    ['public', ['0.0.0.0/0', '2000::/3']],
  ] as const
).flatMap(([kind, blocks]) => blocks.map((block) => ({ kind, range: ipaddr.parseCIDR(block) })));

/** IPv6 ranges that lead to an IPv4 address, and the byte at which it starts. */
const wrappers = [
  { range: ipaddr.parseCIDR('::ffff:0:0/96'), offset: 12 }, // mapped
  { range: ipaddr.parseCIDR('::ffff:0:0:0/96'), offset: 12 }, // translated
  { range: ipaddr.parseCIDR('64:ff9b::/96'), offset: 12 }, // NAT64
  { range: ipaddr.parseCIDR('2002::/16'), offset: 2 }, // 6to4
];

export function inRange(address: Address, [base, bits]: [Address, number]): boolean {
  return address.kind() === base.kind() && address.match(base, bits);
}

/** Where a connection to this address ends up, however it is spelled. */
export function effectiveAddress(text: string): Address {
  let address = ipaddr.parse(text.replace(/%.*/, ''));
  const offset = wrappers.find(({ range }) => inRange(address, range))?.offset;
  if (offset !== undefined) address = ipaddr.fromByteArray(address.toByteArray().slice(offset, offset + 4));
  // The system sends a connection to the unspecified address to this machine.
  if (address.range() === 'unspecified' && address.toByteArray().every((byte) => byte === 0)) {
    return ipaddr.parse(address.kind() === 'ipv4' ? '127.0.0.1' : '::1');
  }
  return address;
}

export function classifyAddress(text: string): AddressClass {
  const address = effectiveAddress(text);
  return ranges.find(({ range }) => inRange(address, range))?.kind ?? 'reserved';
}
