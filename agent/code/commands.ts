import type { Signature } from '../../grammar/host.ts';
import type { CommandInfo, CommandKind } from '../../sdk/index.ts';
import { helperNames } from './helpers.ts';
import { outline } from './outline.ts';

/** What a piece of code is for, which decides what it may call. */
export type Purpose = 'action' | 'check';

const kindsFor: Record<Purpose, CommandKind[]> = { action: ['act', 'wait', 'read'], check: ['assert', 'read'] };

/** These would go around a control, reach another site, handle a secret or disturb the agent's own records. */
const withheld = new Set(
  `submit setValueN uploadFile uploadFileFromUrl getSecret getValue getStorageState watchText takeScreenshot printPdf
  waitFileDownload waitFileDownloadStarted readDownload findVisibleElements navigateStatus navigateResponse`.split(
    /\s+/,
  ),
);

/** These work, but would only lengthen a prompt. */
const unlisted = new Set(
  `logURL log sessionID innerHtml outerHtml getInnerHtml getOuterHtml getInnerText getElementInnerTextN getElementCoords
  readability waitReadabilityContent pandoc markdown snapshot sleep waitReady waitForHtml waitForNetworkIdle clickN
  scrollIntoViewN scrollIntoView isElementPresent isTextPresent getConsoleMessages getNetworkRequests`.split(/\s+/),
);

const helpers: Record<string, { purposes: Purpose[]; line?: string }> = {
  isShown: { purposes: ['action', 'check'], line: 'isShown(selector) → boolean: Whether a match is visible now.' },
  remember: { purposes: ['action'], line: 'remember(name, value): Keeps a value read from the page, as {{name}}.' },
  upload: { purposes: ['action'], line: "upload(selector, fileName): Attaches one of the test's files." },
  assertAppeared: {
    purposes: ['check'],
    line: 'assertAppeared(text): This text appeared during the action, even if it has gone.',
  },
  getDownload: {
    purposes: ['check'],
    line: 'getDownload() → {name, size, text}: The downloaded file. Fails if there is none.',
  },
  assertShown: { purposes: ['check'] },
  assertNotShown: { purposes: ['check'] },
};

/** The commands that the server advertises now, and which of them the agent may use. */
export class Commands {
  readonly signatures: ReadonlyMap<string, Signature>;
  readonly #byName: Map<string, CommandInfo>;

  constructor(advertised: CommandInfo[]) {
    this.#byName = new Map(advertised.map((command) => [command.name, command]));
    this.signatures = new Map(advertised.map(({ name }) => [name, { required: [] }]));
  }

  kindOf(name: string): CommandKind | undefined {
    return name === 'upload' ? 'act' : this.#byName.get(name)?.kind;
  }

  /** Whether code can change the page. */
  acts(code: string): boolean {
    return [...outline(code).names].some((name) => this.kindOf(name) === 'act');
  }

  /** One line for each, for a prompt. */
  describe(purpose: Purpose): string {
    const listed = [...this.#byName.values()].filter(({ name }) => this.#allows(name, purpose) && !unlisted.has(name));
    const lines = listed.map(({ name, parameters, returns, summary }) => {
      const args = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?')).join(', ');
      return `${name}(${args})${typeof returns?.type === 'string' ? ` → ${returns.type}` : ''}: ${summary}`;
    });
    const ours = Object.values(helpers).flatMap(({ purposes, line }) =>
      line && purposes.includes(purpose) ? [line] : [],
    );
    return [...lines, ...ours].join('\n');
  }

  /** Why this code may not run, if it may not. Any mention of a name counts, so that an alias does not get around it. */
  objection(code: string, purpose: Purpose): string | undefined {
    const { names, assigned } = outline(code);
    const isOurs = (name: string): boolean => this.#byName.has(name) || helperNames.includes(name);
    const barred = [...names].find(
      (name) => /^(this|globalThis)$/.test(name) || (isOurs(name) && !this.#allows(name, purpose)),
    );
    if (barred) return `${barred} may not be used in ${purpose === 'action' ? 'an action' : 'a check'}.`;
    const replaced = [...assigned].find(isOurs);
    return replaced && `${replaced} is a command and cannot be assigned to.`;
  }

  #allows(name: string, purpose: Purpose): boolean {
    const kind = this.#byName.get(name)?.kind;
    if (helperNames.includes(name)) return helpers[name]?.purposes.includes(purpose) ?? false;
    return kind !== undefined && kindsFor[purpose].includes(kind) && !withheld.has(name);
  }
}
