export interface Device {
  width: number;
  height: number;
  scale: number;
  userAgent: string;
}

const apple = (kind: string, width: number, height: number, scale: number): Device => ({
  width,
  height,
  scale,
  userAgent: `Mozilla/5.0 (${kind} OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1`,
});
const iPhone = (width: number, height: number, scale = 3): Device => apple('iPhone; CPU iPhone', width, height, scale);
const iPad = (width: number, height: number): Device => apple('iPad; CPU', width, height, 2);
const android = (width: number, height: number, scale: number): Device => ({
  width,
  height,
  scale,
  userAgent:
    'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
});

const devices: Record<string, Device> = {
  'iPhone SE': iPhone(375, 667, 2),
  'iPhone 12': iPhone(390, 844),
  'iPhone 13': iPhone(390, 844),
  'iPhone 14': iPhone(390, 844),
  'iPhone 15': iPhone(393, 852),
  'iPhone 15 Pro Max': iPhone(430, 932),
  'iPhone 16': iPhone(393, 852),
  iPad: iPad(820, 1180),
  'iPad Mini': iPad(744, 1133),
  'iPad Pro': iPad(1024, 1366),
  'Pixel 5': android(393, 851, 2.75),
  'Pixel 7': android(412, 915, 2.625),
  'Pixel 8': android(412, 915, 2.625),
  'Galaxy S24': android(360, 780, 3),
};

export const deviceNames = Object.keys(devices);

export function findDevice(name: string | undefined): Device | undefined {
  return Object.entries(devices).find(([known]) => known.toLowerCase() === name?.toLowerCase())?.[1];
}
