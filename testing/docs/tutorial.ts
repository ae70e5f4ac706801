export const separator = '--- the tutorial shows the output up to here ---';

/** One shell script that saves a tutorial's files and runs its commands, and the blocks that show their output. */
export function scriptOf(blocks) {
  const isOutput = ({ language, saveAs }) => language === 'text' && !saveAs;
  const parts = blocks.map((block) => {
    if (block.saveAs) return `cat > ${block.saveAs} <<'END_OF_FILE'\n${block.code}END_OF_FILE`;
    return isOutput(block) ? `echo '${separator}'` : block.code;
  });
  return { script: ['exec 2>&1', ...parts].join('\n'), shown: blocks.filter(isOutput) };
}

const withoutVariation = (text) =>
  text.replace(/\b\d+(\.\d+)? ?m?s\b/g, 'TIME').replace(/\d{4}-\d\d-\d\d-\d{4}-[a-z]+-[a-z]+/g, 'RUN');

/** The lines that are shown and were not printed. `…` stands for anything. */
export function missingLines(shown, printed) {
  const patternOf = (line) =>
    withoutVariation(line)
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replaceAll('…', '.*');
  const output = withoutVariation(printed);
  return shown.split('\n').filter((line) => line && !new RegExp(`^${patternOf(line)}$`, 'm').test(output));
}
