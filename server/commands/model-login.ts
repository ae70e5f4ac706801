import { z } from 'zod';
import { fill } from '../browser/forms.ts';
import { pressChord } from '../browser/keyboard.ts';
import { click } from '../browser/mouse.ts';
import { waitForSettled } from '../browser/settling.ts';
import { snapshotLines } from '../browser/snapshot.ts';
import { NotYet, StepError } from '../browser/step-error.ts';
import { askAboutPage, NONE, refSchema, refsIn } from './asking.ts';
import type { Step } from './step.ts';

interface LoginForm {
  user?: string;
  password?: string;
  submit?: string;
}

const TASK = `Find the form that logs in to an existing account. Give the ref of its field for the user name or email address, of its password field, and of the button that sends it or leads to its next step. Answer "${NONE}" for each that the page does not have.`;
const PASSWORD_FIELD = /^ *- textbox (".*" )?(\[\w+\] )*\[type=password\]/;

async function findForm(step: Step, typed: string[]): Promise<LoginForm> {
  const answer = await askAboutPage(step, {
    name: 'find_login_form',
    task: TASK,
    typed,
    schema(outline) {
      // Whatever the model says, a password goes only into a password field.
      const lines = outline.split('\n');
      const fields = (password: boolean): string[] =>
        refsIn(
          lines.filter((line) => PASSWORD_FIELD.test(line) === password).join('\n'),
          /^(textbox|combobox|spinbutton)$/,
        );
      if (fields(true).length + fields(false).length === 0) return undefined;
      const submit = refSchema(refsIn(outline, /^(button|link|clickable)$/));
      return z.object({ user: refSchema(fields(false)), password: refSchema(fields(true)), submit });
    },
  });
  const selectorOf = (ref: string = NONE): string | undefined => (ref === NONE ? undefined : `ref=${ref}`);
  return { user: selectorOf(answer?.user), password: selectorOf(answer?.password), submit: selectorOf(answer?.submit) };
}

async function send(step: Step, { submit }: LoginForm): Promise<void> {
  await (submit ? click(step.locate(submit)) : pressChord(step.context.tab.mainFrame, 'Enter', step.progress));
}

export async function logIn(step: Step, user: string, password: string): Promise<void> {
  step.session.secrets.addFromProgram(password);
  await waitForSettled(step, 100, 2000);
  let form = await findForm(step, [user, password]);
  if (!form.user) throw new StepError('ELEMENT_NOT_FOUND', 'the page has no login form with a field for the user name');
  await fill(step.locate(form.user), user);

  if (!form.password) {
    await send(step, form);
    await step.progress.retry(async () => {
      const lines = await snapshotLines(step, { hideValues: true });
      if (!lines.some(({ text }) => PASSWORD_FIELD.test(`- ${text}`))) {
        throw new NotYet('ELEMENT_NOT_FOUND', 'the user name was sent, but no password field has followed');
      }
    });
    form = await findForm(step, [user, password]);
  }
  if (!form.password) throw new StepError('ELEMENT_NOT_FOUND', 'the model found no password field');
  await fill(step.locate(form.password), password);
  await send(step, form);
  await waitForSettled(step, 100, 2000);
}
