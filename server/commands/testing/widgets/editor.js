import { editor } from 'monaco-editor/editor';

for (const [ariaLabel, editContext] of [
  ['Query', true],
  ['Notes', false],
]) {
  const box = document.querySelector('main').appendChild(document.createElement('div'));
  box.style = 'width:600px;height:200px';
  const made = editor.create(box, { value: 'first line\nsecond line', ariaLabel, editContext });
  made.onDidChangeModelContent(() => {
    window.seen = [ariaLabel, made.getValue()];
  });
}
