// What runs in the own world of every page.
import { redirectClipboard } from './page-clipboard.ts';
import { trackDebounces } from './page-debounces.ts';
import { answerForEditors } from './page-editors.ts';

const isInstalled = Symbol.for('baas.helpers');

if (!(isInstalled in EventTarget)) {
  Object.defineProperty(EventTarget, isInstalled, {});
  trackDebounces();
  answerForEditors();
}
redirectClipboard();
