// Walks an app with no model: follows its links, presses its buttons, and notes what goes wrong.

import { describeError } from '../../base/errors.ts';
import { clip, unique } from '../../base/text.ts';
import { callSource } from '../../code/outline.ts';
import { isWrite } from '../../driver/activity.ts';
import type { Driver } from '../../driver/driver.ts';
import {
  ancestors,
  descendants,
  describeControl,
  describeNode,
  fieldRoles,
  looksTheSame,
  type PageNode,
} from '../../driver/snapshot.ts';
import type { View } from '../../driver/view.ts';
import { isWayOut } from '../../runner/login.ts';
import { missingFrom } from '../../step/page-text.ts';
import { Draft, type Workbench } from '../draft.ts';
import type { Findings } from './findings.ts';
import { Frontier, type Link, shapeOf } from './frontier.ts';
import { holdWrites, releaseRequests, writingAddress } from './hold-writes.ts';

export const exploredFolder = 'qa/tests/explored';

const buttonsOfPage = 8;
/** Pressing such a control is meant to change nothing, or cannot be done. */
const atRest = ['disabled', 'selected', 'current', 'pressed', 'checked'];

/** A link that asks first, or that a script sends by another method, does more than lead to a page. */
const actingLinks =
  '[download], [onclick*="confirm("], [data-confirm], [data-turbo-confirm], [data-method], [data-turbo-method]';

const listLinks = `[...document.querySelectorAll('a[href]:not(${actingLinks})')].filter((link) => link.checkVisibility())
  .slice(0, 500).map((link) => ({ url: String(link.href), name: link.textContent.slice(0, 200) }))`;

const isMarkup = "document.contentType.includes('html')";

export interface SurveyedPage {
  path: string;
  /** A role, or `none`. */
  login: string;
  page: PageNode;
  /** What its buttons did, a line for each. */
  buttons: string[];
}

interface Surveying {
  workbench: Workbench;
  login: string;
  maxPages: number;
  /** Lets pages load whose scripts read with POST. Buttons are pressed with no write all the same. */
  mayWrite: boolean;
  findings: Findings;
  onPage(path: string): void;
  warn(sentence: string): void;
}

export async function survey(surveying: Surveying): Promise<{ pages: SurveyedPage[]; linksLeft: number }> {
  const { workbench, login, maxPages, findings, onPage } = surveying;
  const frontier = new Frontier();
  const pages: SurveyedPage[] = [];
  const pressed = new Set<string>();
  const test = { name: 'Exploring', source: { kind: 'markdown', location: exploredFolder }, steps: [], login };
  for (let visits = 0; visits < maxPages && (visits === 0 || frontier.size > 0); visits++) {
    // In a browser of its own, a page is as a test will find it, and a login that a link has ended is made again.
    await using draft = await Draft.open(workbench, test);
    const { driver } = draft;
    const { site } = driver;
    if (visits === 0) frontier.add({ path: site.pathOf(site.url) });
    const link = frontier.next();
    if (!link) break;
    const { path } = link;
    onPage(path);
    try {
      if (!(await open(driver, link, findings))) continue;
      if (!surveying.mayWrite && pathOf(driver.view.url, driver) === link.from) {
        frontier.avoid(link);
        surveying.warn(
          `${path} led straight back to ${link.from}, so it may have changed data. Links like it were left alone.`,
        );
        continue;
      }
      const isNew = !pages.some((other) => shapeOf(other.path) === shapeOf(path));
      const surveyed: SurveyedPage = { path, login, page: driver.view.page, buttons: [] };
      pages.push(surveyed);
      for (const found of await linksOf(driver)) frontier.add({ path: found, from: path });
      if (isNew) await checkAccessibility(driver, path, findings);
      for (const button of buttonsOf(driver.view.page)) {
        if (pressed.has(button) || surveyed.buttons.length === buttonsOfPage) continue;
        pressed.add(button);
        if (surveyed.buttons.length > 0)
          await driver.run({ program: callSource('navigate', path), beginsAction: true });
        const follow = (next: string): void => frontier.add({ path: next, from: path });
        surveyed.buttons.push(`${button} ${await press(driver, button, { ...surveying, path, follow })}`);
      }
    } catch (error) {
      workbench.run.signal.throwIfAborted();
      findings.add('error', `The page could not be explored: ${describeError(error)}`, path);
    }
  }
  return { pages, linksLeft: frontier.size };
}

/** Whether there is a page to look at. */
async function open(driver: Driver, { path, from = path }: Link, findings: Findings): Promise<boolean> {
  driver.activity.endStep();
  const { failure } = await driver.run({ program: callSource('navigate', path), beginsAction: true });
  const events = driver.activity.endStep();
  const status =
    events.network.find(({ type, status }) => type === 'document' && (status < 300 || status >= 400))?.status ?? 0;
  // A file is no page, and neither a sign-in elsewhere nor a page for other roles is a dead end.
  if (driver.view.download || failure?.code === 'URL_BLOCKED' || [401, 403].includes(status)) return false;
  if (failure || status >= 400) findings.add('dead-link', `${path}: ${status >= 400 ? status : failure?.detail}`, from);
  else findings.addEvents(events, path, driver.site);
  // The browser makes a page of its own around a picture or a plain text.
  return !failure && status < 400 && (await driver.read(callSource('evaluateJS', isMarkup)));
}

/** A fragment counts only where the app keeps its place in it. */
function pathOf(url: string, { site }: Driver): string {
  return site.pathOf(url).replace(/#(?!!?\/).*/, '');
}

async function linksOf(driver: Driver): Promise<string[]> {
  const links = await driver.read<{ url: string; name: string }[]>(callSource('evaluateJS', listLinks));
  // In a program, braces would name a value or a secret.
  const isSafe = ({ url, name }: { url: string; name: string }): boolean =>
    driver.site.owns(url) &&
    !url.includes('{{') &&
    !isWayOut(name) &&
    !writingAddress.test(`${name} ${driver.site.pathOf(url)}`);
  const { base } = driver.site;
  // Where the app is a folder of its origin, the rest of that origin is another's.
  const isInside = (url: string): boolean => url.startsWith(`${base}/`) || new URL(url).origin !== new URL(base).origin;
  return unique(links.filter(isSafe).flatMap(({ url }) => (isInside(url) ? pathOf(url, driver) : [])));
}

async function checkAccessibility(driver: Driver, path: string, findings: Findings): Promise<void> {
  const program = "getAccessibilityViolations({ tags: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], timeout: '30s' })";
  for (const { id, impact, help } of await driver.read<{ id: string; impact: string; help: string }[]>(program))
    findings.add('accessibility', `${help} (${id}, ${impact})`, path);
}

function isPressable({ role, name, ref, states }: PageNode): boolean {
  return (
    ['button', 'tab'].includes(role) &&
    states.type !== 'file' &&
    !!name &&
    !!ref &&
    !atRest.some((state) => states[state]) &&
    !isWayOut(name)
  );
}

function buttonsOf(page: PageNode): string[] {
  return unique(descendants(page).filter(isPressable).map(describeControl));
}

interface Pressing extends Surveying {
  path: string;
  /** Told of a page that the button leads to. */
  follow(path: string): void;
}

/** Returns a description of what happened. */
async function press(driver: Driver, button: string, { findings, mayWrite, path, follow }: Pressing): Promise<string> {
  const before = driver.view;
  const node = descendants(before.page).find((one) => isPressable(one) && describeControl(one) === button);
  if (!node) return 'had gone';
  if (mayWrite) await holdWrites(driver);
  driver.activity.endStep();
  // An action that asks for confirmation may be destructive.
  const program = `${callSource('onDialog', 'dismiss')}\n${callSource('click', `ref=${node.ref}`)}`;
  const { failure } = await driver.run({ program, beginsAction: true });
  if (!failure && isUnchanged(before, driver.view, node)) await driver.look(1_000);
  const events = driver.activity.endStep();
  if (mayWrite) await releaseRequests(driver);
  const after = driver.view;
  findings.addEvents(events, path, driver.site);
  if (events.network.some(isWrite)) return 'sends a write';
  if (failure) return 'could not be pressed';
  if (after.download) return `downloads ${after.download.name}`;
  if (after.url !== before.url) {
    if (driver.site.owns(after.url) && !writingAddress.test(driver.site.pathOf(after.url)))
      follow(pathOf(after.url, driver));
    return `leads to ${driver.site.pathOf(after.url)}`;
  }
  if (isUnchanged(before, after, node) && events.network.length === 0) {
    if (lacksInput(node)) return 'may need its fields filled in';
    if (after.hasReacted) return 'changes nothing that the page shows';
    findings.add('dead-control', `Pressing ${describeNode(node)} changes nothing and sends nothing.`, path);
    return 'does nothing';
  }
  const added = [...missingFrom(before.page, after.page)].filter(({ name }) => name);
  return added.length > 0 ? `shows ${clip(added.map(describeNode).join(', '), 600)}` : 'changes the page';
}

/** An empty search is expected to change nothing. */
function lacksInput(button: PageNode): boolean {
  const form = ancestors(button).find(({ role }) => role === 'form' || role === 'search');
  const beside = form ? descendants(form) : (button.parent?.children ?? []);
  return beside.some(({ role, value }) => fieldRoles.has(role) && value === '');
}

/** A form that refuses to be sent moves the focus to the field at fault. */
function isUnchanged(before: View, after: View, pressed: PageNode): boolean {
  const hasFocusMoved = descendants(after.page).some(({ states, ref }) => states.focused && ref !== pressed.ref);
  const hasReacted =
    hasFocusMoved || after.appeared.length > 0 || after.download || after.tabs.length !== before.tabs.length;
  return !hasReacted && after.url === before.url && looksTheSame(before.page, after.page);
}
