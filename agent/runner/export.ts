import { readFile } from 'node:fs/promises';
import { quote } from '../../sdk/index.ts';
import { actionSource, checkSource, scoped } from '../code/assemble.ts';
import { helpersFor } from '../code/helpers.ts';
import { stringLiteral } from '../code/outline.ts';
import { compile } from '../code/placeholders.ts';
import { uploadsOf } from '../driver/browser.ts';
import type { Stage } from '../step/stage.ts';

/** The parts of one export share the value, as the tests of a suite do. */
export const uniqueValue =
  "qa.values.unique ||= Math.random().toString(36).slice(2, 10).replace(/\\d/g, (digit) => 'bcdfghjklm'[digit]);";

function comment(text: string): string {
  return `// ${text.replace(/\s+/g, ' ')}`;
}

/** The finished steps as one program, without the helpers that it calls. It makes its own unique value and dates. */
export async function plainProgram(
  { finished, site, values, files, commands, ignoredErrors, browser }: Stage,
  opensApp: boolean,
  setups: string[] = [],
): Promise<string> {
  const blocks: string[][] = [
    opensApp ? [`navigate(${stringLiteral(site.url)}, 'timeout:30s');`, 'waitForSettled();'] : [],
  ];
  blocks[0]?.push(...setups.flatMap((setup) => [setup, 'waitForSettled();']));
  let lastAction = blocks[0] ?? [];
  for (const [index, { text, routine }] of finished.entries()) {
    const { program, checks } = routine;
    const block = [comment(`${index + 1}. ${text}`)];
    blocks.push(block);
    if (commands.acts(program)) lastAction = block;
    for (const name of uploadsOf(program))
      block.push(`qa.files = { ...qa.files, ${quote(name)}: '${await readFile(files.get(name) ?? '', 'base64')}' };`);
    const source = actionSource(program, site);
    if (program)
      block.push(
        ...(lastAction === block ? ['qaBegin();'] : []),
        /\b(const|let|var|function)\b/.test(program) ? scoped(source) : source,
        'qaSettle();',
        'qaNoFaults();',
      );
    for (const [position, { claim, code, before }] of checks.entries()) {
      const name = `qa.before${index + 1}_${position + 1}`;
      const check = checkSource({ code }, site);
      if (before)
        lastAction.splice(lastAction === blocks[0] ? lastAction.length : 1, 0, `${name} = ${compile(before, site)};`);
      if (!code) block.push(comment(`Not checked here, since only eyes can tell: ${claim}`));
      else if (code.includes('getDownload'))
        block.push(
          comment(`A program sees only that a file came: ${claim}`),
          "qa.downloaded ||= waitFileDownload('30s');",
          "assertThat(qa.downloaded, 'No file was downloaded');",
        );
      else
        block.push(
          before || /\b(const|let|var|function)\b/.test(code)
            ? scoped(`${before ? `const before = ${name};\n` : ''}${check}`)
            : check,
        );
    }
  }
  const body = blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
  const generated = [...values.current.keys()]
    .filter((name) => body.includes(`qaValue('${name}')`))
    .flatMap((name) => {
      if (name === 'unique') return [uniqueValue];
      const days = /^today([+-]\d+)?$/.exec(name);
      return days
        ? [
            `qa.values['${name}'] = new Date(Date.now() + ${Number(days[1] ?? 0)} * 86400000).toISOString().slice(0, 10);`,
          ]
        : [];
    });
  // The faults that a test met and still passed were expected, or came from polling.
  const ignored = [...new Set([...ignoredErrors, ...browser.activity.faults])];
  const settings = `qa.origins = ${quote(site.origins)};\nqa.ignored = [...(qa.ignored ?? []), ...${quote(ignored)}];`;
  return [[settings, ...generated].join('\n'), body].filter(Boolean).join('\n\n');
}

export function withHelpers(programs: string[]): { program: string; secrets: string[] } {
  const body = programs.filter(Boolean).join('\n\n');
  const helpers = helpersFor(body);
  // Functions are hoisted, so they can follow what a reader came for.
  const [state = '', ...functions] = helpers.startsWith('var qa') ? helpers.split(/(?<=^var qa.*)\n/) : ['', helpers];
  const secrets = [...new Set([...body.matchAll(/getSecret\(\s*['"`](\w+)/g)].map(([, name = '']) => name))];
  return { program: `${[state, body, functions.join('\n')].filter(Boolean).join('\n\n')}\n`, secrets };
}
