import { z } from 'zod';
import type { Point, Property } from '../browser/in-page/contract.ts';
import { toTabPoint } from '../browser/input/aiming.ts';
import { requireLoaded } from '../browser/locator.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, index, selector, text } from './define.ts';
import { commaList, oneOrMore, viewOptions } from './options.ts';
import { readable } from './text-match.ts';
import { countNow, lookNow } from './without-waiting.ts';

export function readProperty(call: CommandCall, selector: string, property: Property, index?: number): Promise<string> {
  return call.locate(selector, index).read((frame, query) => frame.call(call.signal, 'read', query, property));
}

const maxElements = 50;
const maxElementChars = 300;

const point = z.object({ x: z.number(), y: z.number() });

export const readingCommands = [
  defineCommand({
    name: 'text',
    kind: 'read',
    traits: ['readsText'],
    summary: 'Gives the text of an element, once there is one. A hidden element has none.',
    parameters: { selector: selector() },
    returns: z.string(),
    example: "text('h1')",
    run: ({ selector }, call) => readProperty(call, selector, 'innerText'),
  }),
  defineCommand({
    name: 'getInnerText',
    kind: 'read',
    traits: ['readsText', 'rare'],
    summary: 'The same as text.',
    parameters: { selector: selector() },
    returns: z.string(),
    example: "getInnerText('h1')",
    run: ({ selector }, call) => readProperty(call, selector, 'innerText'),
  }),
  defineCommand({
    name: 'getTexts',
    kind: 'read',
    traits: ['readsText'],
    summary: 'Gives the text of every visible match, without waiting for one.',
    parameters: { selector: selector('The elements.') },
    returns: z.array(z.string()),
    example: "getTexts('.price')",
    async run({ selector }, call) {
      const states = await call.locate(selector).read((frame, query) => frame.call(call.signal, 'states', query));
      return states.map(({ texts: [, shown] }) => readable(shown));
    },
  }),
  defineCommand({
    name: 'getElements',
    kind: 'read',
    traits: ['rare'],
    summary:
      "Describes the first 50 visible matches, without waiting for one. isRoot marks html, body, main, and whatever holds all of the page's text.",
    parameters: { selector: selector('The elements.') },
    returns: z.array(
      z.object({
        ref: z.string().optional(),
        role: z.string(),
        name: z.string(),
        text: z.string(),
        isRoot: z.boolean(),
      }),
    ),
    example: "getElements('role=button')",
    async run({ selector }, call) {
      const elements = await call.progress.retry(() =>
        lookNow(call.locate(selector), [], (frame, query) => frame.call(call.signal, 'summaries', query, maxElements)),
      );
      // Once it is masked, a text may be cut anywhere, which a script without spaces needs.
      const cut = (whole: string): string => {
        const masked = call.session.secrets.mask(whole);
        return masked.length > maxElementChars ? `${masked.slice(0, maxElementChars - 1)}…` : masked;
      };
      return elements.map((element) => ({ ...element, name: cut(element.name), text: cut(element.text) }));
    },
  }),
  defineCommand({
    name: 'getElementInnerTextN',
    kind: 'read',
    traits: ['readsText', 'rare'],
    summary: 'Gives the text of one of several matches.',
    parameters: { selector: selector('The elements.'), index },
    returns: z.string(),
    example: "getElementInnerTextN('li', 0)",
    run: ({ selector, index }, call) => readProperty(call, selector, 'innerText', index),
  }),
  defineCommand({
    name: 'getElementValueN',
    kind: 'read',
    summary: 'Gives the value of one of several fields.',
    parameters: { selector: selector('The fields.'), index },
    returns: z.string(),
    example: "getElementValueN('input', 0)",
    run: ({ selector, index }, call) => readProperty(call, selector, 'value', index),
  }),
  defineCommand({
    name: 'getAttribute',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives an attribute of an element, or null if it has none of that name.',
    parameters: { selector: selector(), name: text("The attribute's name.") },
    returns: z.string().nullable(),
    example: "getAttribute('a.next', 'href')",
    run: ({ selector, name }, call) =>
      call.locate(selector).read((frame, query) => frame.call(call.signal, 'attribute', query, name)),
  }),
  defineCommand({
    name: 'getAttributes',
    kind: 'read',
    traits: ['rare'],
    summary:
      'Gives an attribute of every match, without waiting for one. Hidden elements count, and one without it gives null.',
    parameters: { selector: selector('The elements.'), name: text("The attribute's name.") },
    returns: z.array(z.string().nullable()),
    example: "getAttributes('.result a', 'href')",
    run: ({ selector, name }, call) =>
      call
        .locate(selector)
        .read(async (frame, query) => ({ value: await frame.call(call.signal, 'attributeOfEach', query, name) })),
  }),
  defineCommand({
    name: 'getInnerHtml',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the HTML inside an element.',
    parameters: { selector: selector() },
    returns: z.string(),
    example: "getInnerHtml('main')",
    run: ({ selector }, call) => readProperty(call, selector, 'innerHTML'),
  }),
  defineCommand({
    name: 'getOuterHtml',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the HTML of an element, with its own tag.',
    parameters: { selector: selector() },
    returns: z.string(),
    example: "getOuterHtml('table')",
    run: ({ selector }, call) => readProperty(call, selector, 'outerHTML'),
  }),
  defineCommand({
    name: 'isTextPresent',
    kind: 'read',
    traits: ['rare'],
    summary: "Tells, without waiting, whether the page's visible text contains a text, ignoring case.",
    parameters: { text: text('What to look for.') },
    returns: z.boolean(),
    example: "isTextPresent('Sold out')",
    run: ({ text }, call) =>
      call.inFrame((frame) => requireLoaded(frame).call(call.signal, 'pageContains', text, 'text')),
  }),
  defineCommand({
    name: 'isElementPresent',
    kind: 'read',
    traits: ['testsPresence', 'rare'],
    summary: 'Tells, without waiting, whether anything matches. Hidden elements count.',
    parameters: { selector: selector() },
    returns: z.boolean(),
    example: "isElementPresent('#cookie-banner')",
    run: ({ selector }, call) => call.progress.retry(async () => (await countNow(call.locate(selector), 'count')) > 0),
  }),
  defineCommand({
    name: 'countElements',
    kind: 'read',
    traits: ['rare', 'testsPresence'],
    summary: 'Counts the matches, without waiting. Hidden elements count.',
    parameters: { selector: selector('The elements.') },
    returns: z.number(),
    example: "countElements('.result')",
    run: ({ selector }, call) => call.progress.retry(() => countNow(call.locate(selector), 'count')),
  }),
  defineCommand({
    name: 'getElementCoords',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the corners of an element in the window, in pixels, once it is visible.',
    parameters: { selector: selector() },
    returns: z.object({ topLeft: point, topRight: point, bottomRight: point, bottomLeft: point }),
    example: "getElementCoords('#map').topLeft.x",
    run: ({ selector }, call) =>
      call.locate(selector).read(async (frame, query) => {
        const { value: box, ...naming } = await frame.call(call.signal, 'box', query, false);
        const corner = (right: number, down: number): Promise<Point> =>
          toTabPoint(frame, { x: box.x + right * box.width, y: box.y + down * box.height }, call.progress, false);
        const [topLeft, topRight, bottomRight, bottomLeft] = await Promise.all([
          corner(0, 0),
          corner(1, 0),
          corner(1, 1),
          corner(0, 1),
        ]);
        return { value: { topLeft, topRight, bottomRight, bottomLeft }, ...naming };
      }),
  }),
  defineCommand({
    name: 'findVisibleElements',
    kind: 'script',
    traits: ['privileged'],
    summary:
      'Marks the visible elements of some tags with a random attribute value, and gives their reduced HTML. snapshot does this better.',
    parameters: {
      tags: text('Tag names, with commas between.'),
      attribute: z
        .string()
        .regex(/^[a-z_][\w.-]*$/i, 'expected the name of an attribute')
        .describe('The attribute to set.'),
    },
    options: {
      ...viewOptions,
      allowTags: oneOrMore(z.string(), 'More tags to keep.'),
      allowAttributes: oneOrMore(z.string(), 'More attributes to keep.'),
    },
    returns: z.string(),
    example: "findVisibleElements('a,button', 'data-id')",
    run({ tags, attribute }, call, { allowTags = [], allowAttributes = [], selector, includeInvisible = false }) {
      const request = {
        tags: commaList([tags, ...allowTags].join().toLowerCase()),
        marker: attribute,
        attributes: commaList(allowAttributes.join()),
        selector,
        includeInvisible,
      };
      return call.inFrame((frame) => frame.call(call.signal, 'reducedHtml', request));
    },
  }),
];
