import { type PageQuestions, pageAnswer } from '../contract.ts';

const { stringify } = JSON;

/** Answers our isolated world's `askPage`. Undefined is no answer. */
export function answer<Name extends keyof PageQuestions>(
  listener: EventTarget,
  name: Name,
  about: (subject: EventTarget | undefined) => PageQuestions[Name] | undefined,
): void {
  const respond = (question: Event): void => {
    const value = about(question.composedPath()[0]);
    if (value !== undefined) dispatchEvent(new CustomEvent(pageAnswer, { detail: stringify(value) }));
  };
  listener.addEventListener(name, respond, { capture: true });
}
