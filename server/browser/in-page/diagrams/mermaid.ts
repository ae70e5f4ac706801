import type { Mermaid } from 'mermaid';
import { offer } from './stage.ts';

declare const mermaid: Mermaid;

// Past its own limit on text, Mermaid would draw its error message as the diagram.
mermaid.initialize({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  maxTextSize: Infinity,
  // At the width of a page, the dates of its axis would overlap.
  gantt: { useWidth: 1200 },
});

offer('mermaid', async (source, stage) => {
  stage.innerHTML = (await mermaid.render('diagram', source)).svg;
  const svg = stage.querySelector('svg');
  const { width, height } = svg?.viewBox.baseVal ?? {};
  // It would fill the width of whatever holds it.
  if (svg && width) Object.assign(svg.style, { width: `${width}px`, height: `${height}px`, maxWidth: 'none' });
});
