import { EditorView } from '@codemirror/view';
import { editor } from 'monaco-editor/editor';

const value = Array.from({ length: 2000 }, (_, index) => `\tline ${index}`).join('\n');
const addBox = () => {
  const box = document.querySelector('main').appendChild(document.createElement('div'));
  box.style = 'width:600px;height:200px;overflow:auto';
  return box;
};
editor.create(addBox(), { value, ariaLabel: 'Monaco' });
new EditorView({
  parent: addBox(),
  doc: value,
  extensions: EditorView.contentAttributes.of({ 'aria-label': 'Mirror' }),
});
