import { type ReactNode, useEffect, useRef } from 'react';

/** TeX as MathML, which the browser lays out by itself. KaTeX builds elements, and parses no markup. */
export function Formula({ source, isBlock }: { source: string; isBlock: boolean }): ReactNode {
  const holder = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    import('katex')
      .then(({ render }) => render(source, element, { output: 'mathml', displayMode: isBlock, strict: false }))
      .catch(() => element.replaceChildren(source));
  }, [source, isBlock]);
  return <span ref={holder} className={isBlock ? 'formula block' : 'formula'} />;
}
