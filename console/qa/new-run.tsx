import { FlaskConical, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RunRequest, TestFile } from '../../agent/api/types.ts';
import { counted } from '../../util/format.ts';
import { useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useDraft, useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { Badge, Empty, ErrorNote, Note, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { type Fields, Form } from '../ui/form.tsx';
import { Page } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { LoginOptions, useProject } from './project.tsx';
import { useStartRun } from './start.ts';

const exampleSteps = `Visit /
Type "kettle" into "Search"
Put the first result in the cart, and check that the cart count goes to 1`;

function SetUp(): ReactNode {
  return useApi().caller.may('admin') && <a href={linkTo('setup')}>Set it up</a>;
}

export function NewRun(): ReactNode {
  const project = useProject();
  const start = useStartRun();
  const [kind, setKind] = useDraft('run-kind', 'Steps');
  const [url, setUrl] = useDraft('run-url');
  const [chosenTarget, setTarget] = useDraft('run-target');
  const [chosenModel, setModel] = useDraft('run-model');
  const model = project.models.find((name) => name === chosenModel);
  const target = project.targets.find(({ name }) => name === chosenTarget);
  const configured =
    target ?? project.targets.find(({ name }) => name === project.target || project.targets.length === 1);
  // A project test may name its own app.
  const needsApp = !configured && !project.target && kind !== 'Project tests';
  const [isUnticked, setUnticked] = useState(false);

  function submit(given: Fields, form: FormData): void {
    const field = (name: string): string | undefined => given(name) || undefined;
    const isEmpty = kind === 'Project tests' && !form.has('file');
    setUnticked(isEmpty);
    if (isEmpty) return;
    const common = { url: field('url'), target: target?.name, model, jira: field('jira') as RunRequest['jira'] };
    if (form.has('steps'))
      start.run({ ...common, steps: field('steps') ?? '', name: field('name'), login: field('login') });
    else if (form.has('ticket')) start.run({ ...common, ticket: field('ticket') ?? '', before: field('before') });
    else start.run({ ...common, files: form.getAll('file').map(String), parallel: form.has('parallel') });
  }

  return (
    <Page title="New run" about="Test an app from steps in plain English, a ticket, or the tests of this project.">
      {project.problem && <Note tone="bad">{project.problem}</Note>}
      <Form className="card panel new-run" onSubmit={submit} onChange={() => setUnticked(false)}>
        <Tabs
          label="What to test"
          chosen={kind}
          onChoose={setKind}
          tabs={[
            { name: 'Steps', content: <Steps model={model} /> },
            { name: 'Ticket', content: <Ticket /> },
            { name: 'Project tests', content: <ProjectTests /> },
          ]}
        />
        <footer className="stack">
          <div className="launch">
            <Field label="Address of the app">
              {(control) => (
                <input
                  {...control}
                  name="url"
                  value={url}
                  onChange={(event) => setUrl(event.target.value)}
                  placeholder={
                    configured ? `${configured.url} (the target "${configured.name}")` : 'http://localhost:3000'
                  }
                  required={needsApp && project.targets.length === 0}
                />
              )}
            </Field>
            {project.targets.length > 1 && (
              <Field label="Target">
                {(control) => (
                  <select
                    {...control}
                    required={needsApp && !url.trim()}
                    value={target?.name ?? ''}
                    onChange={(event) => setTarget(event.target.value)}
                  >
                    <option value="">{needsApp ? 'Choose one' : 'As configured'}</option>
                    {project.targets.map(({ name }) => (
                      <option key={name}>{name}</option>
                    ))}
                  </select>
                )}
              </Field>
            )}
            {project.models.length > 1 && (
              <Field label="Model">
                {(control) => (
                  <select {...control} value={model ?? ''} onChange={(event) => setModel(event.target.value)}>
                    <option value="">{project.hasModel ? 'As configured' : 'None'}</option>
                    {project.models.map((name) => (
                      <option key={name}>{name}</option>
                    ))}
                  </select>
                )}
              </Field>
            )}
            <Button type="submit" kind="primary" icon={Play} isBusy={start.isBusy}>
              Start the run
            </Button>
          </div>
          {isUnticked && kind === 'Project tests' && <Note tone="bad">Tick the tests to run.</Note>}
          <ErrorNote error={start.error} />
        </footer>
      </Form>
    </Page>
  );
}

function Steps({ model }: { model?: string }): ReactNode {
  const { hasModel, models } = useProject();
  const [steps, setSteps] = useDraft('run-steps');
  const [name, setName] = useDraft('run-name');
  const [login, setLogin] = useDraft('run-login');
  return (
    <div className="stack">
      <Field
        label="Steps"
        hint="One on each line. A step is an action, an expected result or both. A whole test in Markdown works too."
      >
        {(control) => (
          <textarea
            {...control}
            name="steps"
            rows={8}
            maxLength={100_000}
            required
            placeholder={exampleSteps}
            value={steps}
            onChange={(event) => setSteps(event.target.value)}
          />
        )}
      </Field>
      {!hasModel && !model && (
        <Note tone="info" action={<SetUp />}>
          {models.length > 1 ? 'No model is chosen' : 'There is no model'}, so only remembered and literal steps can
          run: <code>Visit /cart</code>, <code>Click "Pay"</code>, <code>Type "Ann" into "Name"</code>,{' '}
          <code>Verify "Thanks" is shown</code>.
        </Note>
      )}
      <div className="fields">
        <Field label="Name" hint="Optional. Runs of one name share a history.">
          {(control) => (
            <input
              {...control}
              name="name"
              maxLength={200}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
        </Field>
        <Field label="Log in as">
          {(control) => (
            <select {...control} name="login" value={login} onChange={(event) => setLogin(event.target.value)}>
              <LoginOptions />
            </select>
          )}
        </Field>
      </div>
    </div>
  );
}

function Ticket(): ReactNode {
  const { hasTracker } = useProject();
  const [ticket, setTicket] = useDraft('run-ticket');
  const [before, setBefore] = useDraft('run-before');
  return (
    <div className="stack">
      <div className="fields">
        <Field label="Ticket" hint="Such as SHOP-165 or acme/shop#12, or the address of its page.">
          {(control) => (
            <input
              {...control}
              name="ticket"
              required
              placeholder="SHOP-165"
              value={ticket}
              onChange={(event) => setTicket(event.target.value)}
            />
          )}
        </Field>
        <Field label="Old build" hint="Optional. The test must fail there to show the fix.">
          {(control) => (
            <input {...control} name="before" value={before} onChange={(event) => setBefore(event.target.value)} />
          )}
        </Field>
        <TrackerChoice />
      </div>
      {!hasTracker && (
        <Note tone="warn" action={<SetUp />}>
          This server has no settings for a tracker.
        </Note>
      )}
    </div>
  );
}

function TrackerChoice(): ReactNode {
  const [jira, setJira] = useDraft('run-jira');
  return (
    <Field label="Afterwards, in the tracker">
      {(control) => (
        <select {...control} name="jira" value={jira} onChange={(event) => setJira(event.target.value)}>
          <option value="">Comment, and move the ticket</option>
          <option value="comment">Only comment</option>
          <option value="nothing">Write nothing</option>
        </select>
      )}
    </Field>
  );
}

function ProjectTests(): ReactNode {
  const { folder, hasTracker } = useProject();
  const files = useGet<TestFile[]>('/api/qa/test-files');
  const [chosen, setChosen] = useKept<string[]>('run-files', []);
  const [isParallel, setParallel] = useKept('run-parallel', false);
  const toggle = (path: string): void =>
    setChosen(chosen.includes(path) ? chosen.filter((other) => other !== path) : [...chosen, path]);

  function list(all: TestFile[]): ReactNode {
    const readable = all.filter(({ problem }) => !problem).map(({ path }) => path);
    return (
      <div className="stack tight">
        <div className="row between above-test-files">
          <label className="check">
            <input
              type="checkbox"
              checked={readable.length > 0 && readable.every((path) => chosen.includes(path))}
              onChange={({ target }) => setChosen(target.checked ? readable : [])}
            />
            All {counted(readable.length, 'file')}
          </label>
          <label className="check">
            <input
              type="checkbox"
              name="parallel"
              checked={isParallel}
              onChange={({ target }) => setParallel(target.checked)}
            />
            In parallel
          </label>
        </div>
        <div className="test-files">
          {all.map(({ path, names, suite, problem }) => (
            <label key={path} className="check">
              <input
                type="checkbox"
                name="file"
                value={path}
                disabled={Boolean(problem)}
                checked={chosen.includes(path)}
                onChange={() => toggle(path)}
              />
              <span className="grow">{problem ?? suite ?? names.join(', ')}</span>
              {suite && <Badge tone="info">Suite of {names.length}</Badge>}
              {problem && <Badge tone="bad">Unreadable</Badge>}
              <small className="optional">{path}</small>
            </label>
          ))}
        </div>
        {/* A suite may list tickets. */}
        {hasTracker && all.some(({ path, suite }) => suite && chosen.includes(path)) && <TrackerChoice />}
      </div>
    );
  }

  return (
    <WhenLoaded from={files}>
      {(all) =>
        all.length > 0 ? (
          list(all)
        ) : (
          <Empty icon={FlaskConical} title="This project has no tests">
            In <code>{folder}</code>, <code>baas init</code> writes a first one.
          </Empty>
        )
      }
    </WhenLoaded>
  );
}
