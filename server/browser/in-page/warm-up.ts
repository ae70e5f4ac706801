import { propertyOf, readFrom } from './reading/reading.ts';

const sample = ['serif', 'sans-serif']
  .map((font) => `<p style="font-family: ${font}">Aa <b>Aa</b> <label>Aa <input></label> <button>Aa</button></p>`)
  .join('');

/**
 * Does on a blank page what is slow the first time in a process: loading fonts, styling controls and compiling our
 * own code. The page is blank again before anything is drawn.
 */
export function warmUp(): void {
  document.body.innerHTML = sample;
  try {
    readFrom({ selector: 'p:first-child' }, (element) => propertyOf(element, 'innerText'));
  } finally {
    document.body.replaceChildren();
  }
}
