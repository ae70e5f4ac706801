// The faults to try on a test, made from what its steps did on the working app.

import type { Exchange, Fault } from '../../sdk/protocol.ts';
import { isWrite, pathPatternOf } from '../driver/activity.ts';
import type { FaultKind } from './types.ts';

/** One step of a control run. Its texts have `{{names}}` in place of the values of that run. */
export interface StepTraffic {
  number: number;
  hasClicked: boolean;
  hasTriggered: boolean;
  /** All that the test has typed up to here. */
  typed: string[];
  exchanges: Exchange[];
}

export interface PlannedFault {
  kind: FaultKind;
  step: number;
  description: string;
  /** Missing for a dead control, which is simulated in the page and not on the network. */
  fault?: Fault;
  /** The typed texts that a check would have to read back. */
  values: string[];
}

const otherText = 'wrong';

function routeOf({ method, url }: Exchange): Pick<Fault, 'method' | 'path'> {
  return { method, path: pathPatternOf(url, (segment) => segment.includes('{{')) };
}

function nameOf(exchange: Exchange): string {
  return Object.values(routeOf(exchange)).join(' ');
}

function carries(body: string, value: string): boolean {
  const asForm = [...new URLSearchParams(body)].some(([, field]) => field.includes(value));
  return asForm || body.includes(value) || body.includes(JSON.stringify(value).slice(1, -1));
}

function writeFaults(write: Exchange, { number: step, typed }: StepTraffic): PlannedFault[] {
  const [route, name] = [routeOf(write), nameOf(write)];
  const values = typed.filter((value) => carries(write.sent, value));
  const inField = (kind: FaultKind, value: string, next: string, description: string): PlannedFault => ({
    ...{ kind, step, description, values: [value] },
    fault: { ...route, replaceSent: [value, next] },
  });
  return [
    {
      ...{ kind: 'lost-write', step, values },
      description: `${name} is answered as before, but never reaches the server.`,
      fault: { ...route, reply: write.reply },
    },
    {
      ...{ kind: 'refused-write', step, values },
      description: `${name} is refused with 422.`,
      fault: { ...route, reply: { status: 422, headers: write.reply.headers, body: '{}' } },
    },
    ...values.map((value) => inField('dropped-field', value, '', `${name} loses "${value}".`)),
    ...values
      .slice(0, 1)
      .map((value) => inField('altered-field', value, otherText, `${name} has another text for "${value}".`)),
  ];
}

/**
 * Faults for a reply that holds a value which the test typed. A test cannot be expected to notice changes to others.
 */
function readFaults(step: StepTraffic, earlier: Exchange[]): PlannedFault[] {
  const valueIn = ({ reply }: Exchange): string | undefined => step.typed.find((value) => reply.body.includes(value));
  const read = step.exchanges.findLast((one) => one.method === 'GET' && valueIn(one) !== undefined);
  const value = read && valueIn(read);
  if (!read || value === undefined) return [];
  const [route, name, about] = [routeOf(read), nameOf(read), { step: step.number, values: [value] }];
  const old = earlier.findLast(
    ({ method, url, reply }) => method === 'GET' && url === read.url && !reply.body.includes(value),
  );
  const stale = old && { ...route, reply: old.reply };
  return [
    ...(stale
      ? [
          {
            ...about,
            kind: 'stale-read' as const,
            description: `${name} is answered as before the write.`,
            fault: stale,
          },
        ]
      : []),
    {
      ...{ ...about, kind: 'altered-read' },
      description: `${name} answers with another text for "${value}".`,
      fault: { ...route, replaceReceived: [value, otherText] },
    },
  ];
}

export function faultsFor(steps: StepTraffic[]): PlannedFault[] {
  const hasWritten = (exchange: Exchange): boolean => isWrite(exchange) && exchange.reply.status < 400;
  // What the app also sends in a step without a click or a key, such as analytics, is not the test's to check.
  const background = steps.flatMap((step) => (step.hasTriggered ? [] : step.exchanges.filter(hasWritten).map(nameOf)));
  return steps.flatMap((step, index) => {
    const own = step.exchanges.filter((one) => hasWritten(one) && !background.includes(nameOf(one)));
    const writes = [...new Map(own.map((write) => [nameOf(write), write])).values()];
    const dead: PlannedFault = {
      kind: 'dead-control',
      step: step.number,
      description: 'Its click does nothing.',
      values: [],
    };
    const earlier = steps.slice(0, index).flatMap(({ exchanges }) => exchanges);
    return [
      ...writes.flatMap((write) => writeFaults(write, step)),
      ...readFaults(step, earlier),
      ...(step.hasClicked ? [dead] : []),
    ];
  });
}
