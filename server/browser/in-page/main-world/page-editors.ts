// A code editor draws only its lines in view. Its whole text is in an object of the page's own world.
import { editorLink } from '../contract.ts';
import { answer } from './answer.ts';

interface Model {
  getValue?(): unknown;
}

interface View {
  state?: { doc?: object };
}

/** What the editors leave on their elements. */
interface EditorElement extends Element {
  CodeMirror?: Model;
  /** Ace. */
  env?: { editor?: Model };
  /** CodeMirror 6, in its later and its earlier versions. */
  cmTile?: { root?: { view?: View } };
  cmView?: { rootView?: { view?: View } };
}

function textIn(element: EditorElement): unknown {
  const view = element.cmTile?.root?.view ?? element.cmView?.rootView?.view;
  const linked: Model | undefined = Reflect.get(element, Symbol.for(editorLink));
  return view?.state?.doc?.toString() ?? (linked ?? element.CodeMirror ?? element.env?.editor)?.getValue?.();
}

export function answerForEditors(): void {
  answer(window, 'baas:editor-text', (subject) => {
    const text = subject instanceof Element ? textIn(subject) : undefined;
    return typeof text === 'string' ? text : undefined;
  });
}
