// A test that has passed, as a program that needs no agent.
import { readFile } from 'node:fs/promises';
import { squash, unique } from '../base/text.ts';
import { actionSources, checkSource, copyBefore, readableSource, scoped } from '../code/assemble.ts';
import { helpersFor } from '../code/helpers.ts';
import { callSource, dataSource, declares, firstArgumentsOf, outline, stringLiteral } from '../code/outline.ts';
import type { FinishedStep, TestContext } from '../step/context.ts';
import { isAddressName } from '../tests/words/values.ts';

/** The parts of one export share the value, as the tests of a suite do. */
const uniqueValue =
  "qa.values.unique ||= Math.random().toString(36).slice(2, 10).replace(/\\d/g, (digit) => 'bcdfghjklm'[digit]);";

function comment(text: string): string {
  return `// ${squash(text)}`;
}

/** The finished steps as one program, without the helpers that it calls. It makes its own unique value and dates. */
export async function plainProgram(
  context: TestContext,
  { opensApp = false, setups = [] as string[] },
): Promise<string> {
  const { driver, values, limits, history, test } = context;
  const { site, activity } = driver;
  const own = history.finished.filter(({ number, text }) => number > 0 || text === values.expand(test.objective ?? ''));
  const comparesPages = own.some(({ routine }) => routine.checks.some(({ before }) => before));
  const opening = [
    ...(opensApp ? [callSource('navigate', site.url, 'timeout:30s'), 'waitForSettled();'] : []),
    ...setups.flatMap((setup) => [plainOwnProgram(context, setup), 'waitForSettled();']),
  ];
  const blocks = [opening.join('\n')];
  for (const [index, step] of own.entries())
    blocks.push([comment(`${index + 1}. ${step.text}`), ...(await linesOf(context, step, comparesPages))].join('\n'));
  const body = blocks.filter(Boolean).join('\n\n');
  const generated = [...values.current]
    .filter(([name]) => body.includes(`Value('${name}')`))
    .flatMap(([name, value]) => {
      const [start = '', end] = value.split(values.current.get('unique') ?? '');
      if (name === 'unique') return uniqueValue;
      if (isAddressName(name) && end !== undefined)
        return `${uniqueValue}\nqa.values['${name}'] = ${stringLiteral(start)} + qa.values.unique + ${stringLiteral(end)};`;
      if (!values.isGiven(name)) return [];
      return `qa.values['${name}'] = new Date(Date.now() + ${Number(name.slice('today'.length))} * 86400000).toISOString().slice(0, 10);`;
    });
  // The faults that a test met and still passed were expected, or came from polling.
  const ignored = unique([...limits.ignoreErrors, ...activity.faults]).map(stringLiteral);
  const settings = `qa.origins = [${site.origins.map(stringLiteral).join(', ')}];\nqa.ignored = [${['...(qa.ignored ?? [])', ...ignored].join(', ')}];`;
  return [[settings, ...generated].join('\n'), body].filter(Boolean).join('\n\n');
}

async function linesOf(
  context: TestContext,
  { routine: { program, checks, ownProgram, audit } }: FinishedStep,
  comparesPages: boolean,
): Promise<string[]> {
  const { driver } = context;
  if (ownProgram !== undefined) return [plainOwnProgram(context, ownProgram), 'qaSettle();'];
  if (audit) {
    const { selector, tags, impacts, except } = audit;
    const found = `getAccessibilityViolations(${dataSource({ selector, tags, timeout: '2m' })})`;
    const counts = `({ id, impact }) => ${dataSource(impacts)}.includes(impact) && !${dataSource(except)}.includes(id)`;
    return [`assertThat(!${found}.some(${counts}), 'The page has accessibility violations');`];
  }
  const lines: string[] = [];
  const apart = (source: string): string => (declares(source) ? scoped(source) : source);
  for (const { value: name } of driver.commands.stringsIn(program).filter(({ role }) => role === 'file')) {
    const content = await readFile(driver.server.files.get(name) ?? '', 'base64');
    lines.push(`qa.files = { ...qa.files, ${stringLiteral(name)}: '${content}' };`);
  }
  if (driver.commands.acts(program))
    lines.push(...(comparesPages ? [callSource('copyPage', copyBefore)] : []), 'qaBegin();');
  if (program) lines.push(apart(actionSources(program, driver).join('\n')), 'qaSettle();', 'qaNoFaults();');
  for (const check of checks) {
    if (!check.code) lines.push(comment(`Not checked here, since it needs a screenshot: ${check.claim}`));
    else if (!outline(check.code).names.has('getDownload'))
      lines.push(apart(checkSource(check, driver) + readableSource(check, driver)));
    else
      lines.push(
        comment(`A program sees only that a file came: ${check.claim}`),
        "qa.downloaded ||= waitFileDownload('30s');",
        "assertThat(qa.downloaded, 'No file was downloaded');",
      );
  }
  return lines;
}

/** A program of the user's as a part of an export, in which generated and captured values are made anew. */
export function plainOwnProgram({ values, driver }: TestContext, program: string): string {
  const { unique: _ofThisRun, ...given } = values.all();
  const getValue = `const getValue = (name) => qa.values[name] ?? ${dataSource({ ...given, url: driver.site.base })}[name] ?? '';`;
  return scoped([...(program.includes('unique') ? [uniqueValue] : []), getValue, program].join('\n'));
}

export function withHelpers(programs: string[]): { program: string; secrets: string[] } {
  const body = programs.filter(Boolean).join('\n\n');
  // Functions are hoisted, so they can follow what a reader came for.
  const [state, ...functions] = helpersFor(body);
  const secrets = unique(firstArgumentsOf(body, 'getSecret'));
  return { program: `${[state, body, functions.join('\n')].filter(Boolean).join('\n\n')}\n`, secrets };
}
