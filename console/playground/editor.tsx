import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionStatus,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascriptLanguage, localCompletionSource } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { forceLinting, linter, lintKeymap, type Diagnostic as Mark } from '@codemirror/lint';
import { type EditorState, type Extension, Prec, StateEffect } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view';
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from 'react';
import type { CommandInfo, Diagnostic } from '../../sdk/index.ts';
import { highlighter } from '../ui/code.tsx';
import { commandCompletion, commandHover, markOf } from './assistance.ts';

export interface EditorHandle {
  /** Replaces the text in a way that can be undone. */
  replace(program: string): void;
  append(line: string): void;
  reveal(place: Diagnostic): void;
  checkAgain(): void;
}

interface Props {
  ref: Ref<EditorHandle>;
  initial: string;
  commands: CommandInfo[];
  check(program: string): Promise<Diagnostic[]>;
  onChange(program: string): void;
  onRun(): void;
}

const outdateMarks = StateEffect.define();

export function Editor({ ref, ...props }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });
  useEffect(() => {
    const extensions = extensionsFor(() => latest.current);
    const made = new EditorView({ parent: parent.current ?? undefined, doc: latest.current.initial, extensions });
    view.current = made;
    return () => made.destroy();
  }, []);
  useImperativeHandle(ref, () => handleOf(() => view.current), []);
  return <div className="editor" ref={parent} />;
}

function handleOf(current: () => EditorView | undefined): EditorHandle {
  function edit(from: number, insert: string): void {
    const view = current();
    const changes = { from, to: view?.state.doc.length, insert };
    view?.dispatch({ changes, selection: { anchor: from + insert.length }, scrollIntoView: true });
  }
  return {
    replace: (program) => edit(0, program),
    append(line) {
      const text = current()?.state.doc.toString() ?? '';
      edit(text.length, `${/(^|\n)$/.test(text) ? '' : '\n'}${line}\n`);
    },
    reveal(place) {
      const view = current();
      if (!view) return;
      const { from, to } = markOf(view.state.doc, place);
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
    checkAgain() {
      const view = current();
      if (!view) return;
      view.dispatch({ effects: outdateMarks.of(null) });
      forceLinting(view);
    },
  };
}

function isCompleting(state: EditorState): boolean {
  return completionStatus(state) === 'active';
}

function needsRefresh({ startState, state, transactions }: ViewUpdate): boolean {
  const isOutdated = transactions.some(({ effects }) => effects.some((effect) => effect.is(outdateMarks)));
  return isOutdated || (isCompleting(startState) && !isCompleting(state));
}

function extensionsFor(props: () => Omit<Props, 'ref'>): Extension {
  const commands = (): CommandInfo[] => props().commands;
  const run = (): boolean => {
    props().onRun();
    return true;
  };
  // Do not mark a name as an error while it is being completed.
  const marks = async ({ state }: EditorView): Promise<Mark[]> =>
    isCompleting(state) ? [] : (await props().check(state.doc.toString())).map((found) => markOf(state.doc, found));
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? ''),
    EditorView.contentAttributes.of({ 'aria-label': 'Program' }),
    EditorView.lineWrapping,
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && props().onChange(state.doc.toString())),
    [lineNumbers(), highlightActiveLine(), history(), placeholder("navigate('https://example.com')")],
    [javascriptLanguage, syntaxHighlighting(highlighter), indentOnInput(), bracketMatching(), closeBrackets()],
    autocompletion({ override: [commandCompletion(commands), localCompletionSource], icons: false }),
    commandHover(commands),
    linter(marks, { delay: 400, needsRefresh }),
    // Tab does not indent, so that it can always leave the editor.
    Prec.highest(
      keymap.of([
        { key: 'Mod-Enter', run },
        { key: 'Tab', run: acceptCompletion },
      ]),
    ),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  ];
}
