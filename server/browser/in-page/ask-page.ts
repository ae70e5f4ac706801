import { type PageQuestions, pageAnswer } from './contract.ts';

/** Asks our scripts in the page's own world, which answer at once or not at all. */
export function askPage<Name extends keyof PageQuestions>(
  name: Name,
  subject: EventTarget = window,
): PageQuestions[Name] | undefined {
  let value: PageQuestions[Name] | undefined;
  const receive = (event: Event): void => {
    if (event instanceof CustomEvent) value = JSON.parse(event.detail);
  };
  addEventListener(pageAnswer, receive);
  subject.dispatchEvent(new Event(name, { composed: true }));
  removeEventListener(pageAnswer, receive);
  return value;
}
