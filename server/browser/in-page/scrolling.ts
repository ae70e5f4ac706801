import { descendantsOf } from './tree.ts';
import { isVisible, styleOf } from './visibility.ts';

const overflows = ({ scrollHeight, clientHeight }: Element): boolean => scrollHeight > clientHeight + 1;
const areaOf = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;

/** Many apps keep the document still and scroll a panel in it. */
function mainScroller(): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (overflows(page)) return page;
  const panels = descendantsOf(document).filter(
    (element) => overflows(element) && /auto|scroll/.test(styleOf(element).overflowY) && isVisible(element),
  );
  return panels.sort((a, b) => areaOf(b) - areaOf(a))[0] ?? page;
}

export function scrollToBottom(): void {
  const scroller = mainScroller();
  scroller.scrollTo({ top: scroller.scrollHeight, behavior: 'instant' });
}
