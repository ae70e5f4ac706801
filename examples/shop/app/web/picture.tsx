import type { ReactNode } from 'react';

export const paints: Record<string, string> = {
  Moss: '#5f7a54',
  Rust: '#b5583a',
  Navy: '#33476b',
  Ochre: '#d19a35',
  Slate: '#66727d',
};

/** For each product: its usual colour, its outline, and the lines drawn over it, on a grid of 120 by 90. */
const drawings: Record<number, [string, string, string]> = {
  101: ['Moss', 'M28 56c0-38 54-38 54-4l22 9q-10 8-30-2l-46 3z', 'M55 28q-10 10-9 30M55 28q14 8 15 27'],
  102: ['Navy', 'M36 26h42v8c22-2 22 28 0 26v4q0 6-6 6H42q-6 0-6-6zM78 40v14c13 1 13-15 0-14z', 'M39 32h36'],
  103: [
    'Ochre',
    'M38 36q0-14 15-15c0-11 14-11 14 0q15 1 15 15v34q0 6-6 6H44q-6 0-6-6z',
    'M39 40h42M47 54h26v15H47zM52 36v9M68 36v9',
  ],
  104: [
    'Rust',
    'M52 14h16v6l8 8H44l8-8zM48 30h24q9 17 0 34H48q-9-17 0-34zM42 66h36v9H42z',
    'M60 40q-9 15 0 17q9-2 0-17',
  ],
  105: ['Rust', 'M56 14h22v42q0 6-5 9L49 78c-13 4-19-11-8-17l15-9z', 'M57 22h20M57 28h20M44 61q7 5 7 14'],
  106: ['Navy', 'M53 10h14v11q7 3 7 12v42q0 5-5 5H51q-5 0-5-5V33q0-9 7-12z', 'M54 19h12M52 38v30'],
  107: ['Ochre', 'M46 22h34l28 48H14z', 'M46 23l26 46M46 42L35 69M46 42l10 27'],
  108: [
    'Ochre',
    'M49 24c-2-18 24-18 22 0l13 6l12 34l-10 3l-8-21v32H42V46l-8 21l-10-3l12-34z',
    'M60 28v49M52 22q8 11 16 0M47 60l5 8M73 60l-5 8',
  ],
  109: [
    'Slate',
    'M44 38c-2-30 36-30 34 0q10 10 8 34H36l-1-12l-14-20h8l9 9zM49 36h24c0-21-24-21-24 0z',
    'M47 42h28M39 65h44',
  ],
  110: ['Ochre', 'M55 12h10v8a28 28 0 1 1-10 0z', 'M60 26a21.5 21.5 0 1 0 .1 0M69 35l-5 15l-13 10l5-15z'],
  111: ['Moss', 'M38 36h9c0-30 26-30 26 0h9l4 42H34zM52 36h16c0-23-16-23-16 0z', 'M50 66l10-16l10 16z'],
  112: [
    'Rust',
    'M32 28h58v14h4v14h-4v14H32c-11 0-11-14-2-14c-10-2-10-12 0-14c-9 0-9-14 2-14z',
    'M34 42h55M34 56h55M72 29v40M79 29v40',
  ],
};

export function Picture({ productId, colour }: { productId: number; colour?: string }): ReactNode {
  const [usual = '', outline, details] = drawings[productId] ?? [];
  const paint = paints[colour ?? usual];
  return (
    <svg className="picture" viewBox="0 0 120 90" aria-hidden="true" style={{ background: `${paint}22` }}>
      <path d={outline} fill={paint} fillRule="evenodd" />
      <path d={details} fill="none" stroke="#fff9" strokeWidth="1.6" strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  );
}
