// A page is cut along its gutters, and each part again, until every region is read from top to bottom. Tables are then
// looked for within a region, so that none joins a label to its neighbour's value.
import { findBlocks, findPanel, findSidebar } from './blocks.ts';
import { findColumns, findDrawnApart } from './columns.ts';
import { type Box, centerY, enclose } from './geometry.ts';
import { type Cut, cutsOf } from './gutters.ts';
import type { Item } from './model.ts';

/** This bounds the work on a page such as a map, whose text is scattered all over it. */
const deepest = 12;

export interface Rules {
  horizontals: Box[];
  verticals: Box[];
  /** Shaded areas of several lines. */
  panels: Box[];
}

/** In reading order. */
export function toRegions(items: Item[], rules: Rules, depth = 0): Item[][] {
  const cut = depth < deepest ? findCut(items, rules) : undefined;
  if (!cut) return items.length > 0 ? [items] : [];
  const within = new Set([...cut.left, ...cut.right]);
  const middle = centerY(enclose([...within]));
  const others = items.filter((item) => !within.has(item));
  const parts = [
    others.filter((item) => centerY(item) < middle),
    cut.left,
    cut.right,
    others.filter((item) => centerY(item) >= middle),
  ];
  return parts.flatMap((part) => toRegions(part, rules, depth + 1));
}

/** Tries the most reliable kind of cut first. */
function findCut(items: Item[], { horizontals, verticals, panels }: Rules): Cut | undefined {
  const cuts = cutsOf(items, 4);
  return (
    findColumns(cuts) ??
    findSidebar(cuts, verticals) ??
    findPanel(items, panels) ??
    findBlocks(items, horizontals) ??
    findDrawnApart(cuts)
  );
}
