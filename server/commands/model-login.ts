import { z } from 'zod';
import { CallError, NotYet } from '../browser/call-error.ts';
import { fill } from '../browser/input/forms.ts';
import { pressChord } from '../browser/input/keyboard.ts';
import { click } from '../browser/input/mouse.ts';
import { snapshotLines } from '../browser/reading/snapshot.ts';
import { waitForSettled } from '../browser/waiting/settling.ts';
import type { CommandCall } from './command-call.ts';
import { askAboutPage, none, refSchema, refsIn } from './page-question.ts';

interface LoginForm {
  user?: string;
  password?: string;
  submit?: string;
}

const task = `Find the form that logs in to an existing account. Give the ref of its field for the user name or email address, of its password field, and of the button that sends it or leads to its next step. Answer "${none}" for each that the page does not have.`;
const passwordField = /^ *- textbox (".*" )?(\[\w+\] )*\[type=password\]/;

async function findForm(call: CommandCall, typed: string[]): Promise<LoginForm> {
  const answer = await askAboutPage(call, {
    name: 'find_login_form',
    task: task,
    typed,
    schema(outline) {
      // Whatever the model says, a password goes only into a password field.
      const lines = outline.split('\n');
      const fields = (password: boolean): string[] =>
        refsIn(
          lines.filter((line) => passwordField.test(line) === password).join('\n'),
          /^(textbox|combobox|spinbutton)$/,
        );
      if (fields(true).length + fields(false).length === 0) return undefined;
      const submit = refSchema(refsIn(outline, /^(button|link|clickable)$/));
      return z.object({ user: refSchema(fields(false)), password: refSchema(fields(true)), submit });
    },
  });
  const selectorOf = (ref: string = none): string | undefined => (ref === none ? undefined : `ref=${ref}`);
  return { user: selectorOf(answer?.user), password: selectorOf(answer?.password), submit: selectorOf(answer?.submit) };
}

async function send(call: CommandCall, { submit }: LoginForm): Promise<void> {
  await (submit ? click(call.locate(submit)) : pressChord(call.context.tab.mainFrame, 'Enter', call.progress));
}

export async function logIn(call: CommandCall, user: string, password: string): Promise<void> {
  call.session.secrets.addFromProgram(password);
  await waitForSettled(call, 100, 2000);
  let form = await findForm(call, [user, password]);
  if (!form.user) throw new CallError('ELEMENT_NOT_FOUND', 'the page has no login form with a field for the user name');
  await fill(call.locate(form.user), user);

  if (!form.password) {
    await send(call, form);
    await call.progress.retry(async () => {
      const lines = await snapshotLines(call, { hideValues: true });
      if (!lines.some(({ text }) => passwordField.test(`- ${text}`))) {
        throw new NotYet('ELEMENT_NOT_FOUND', 'the user name was sent, but no password field has followed');
      }
    });
    form = await findForm(call, [user, password]);
  }
  if (!form.password) throw new CallError('ELEMENT_NOT_FOUND', 'the model found no password field');
  await fill(call.locate(form.password), password);
  await send(call, form);
  await waitForSettled(call, 100, 2000);
}
