import type * as Vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import type * as VegaLite from 'vega-lite';
import { offer } from './stage.ts';

declare const vega: typeof Vega;
declare const vegaLite: typeof VegaLite;

/** The page has no width to follow. */
const containerWidth = 600;

/** Left alone, Vega logs a failure and draws the chart without its data. */
async function draw(spec: Vega.Spec, stage: HTMLElement): Promise<void> {
  const problems: unknown[] = [];
  const refuse = (address: string): Promise<never> => {
    problems.push(new Error(`It loads ${address}, and a diagram has no network. Give its data in "values".`));
    return Promise.reject(problems.at(-1));
  };
  const loader = Object.assign(vega.loader(), { load: refuse });
  const logger = vega.logger(vega.None);
  logger.error = (problem) => {
    problems.push(problem);
    return logger;
  };
  // Expressions are interpreted, so a chart runs no code.
  const view = new vega.View(vega.parse(spec, {}, { ast: true }), { expr: expressionInterpreter, loader, logger });
  stage.innerHTML = await view.toSVG().finally(() => view.finalize());
  if (problems.length > 0) throw problems[0];
}

offer('vega', (source, stage) => draw(JSON.parse(source), stage));
offer('vega-lite', (source, stage) => {
  const spec = JSON.parse(source, (key, value) => (key === 'width' && value === 'container' ? containerWidth : value));
  return draw(vegaLite.compile(spec).spec, stage);
});
