// On a narrow screen, apps fold their navigation into a menu. Tests are written as if it were open.
import { callSource } from '../code/outline.ts';
import { ancestors, descendants, type PageNode } from '../driver/snapshot.ts';
import { layoutOf } from '../project/screens.ts';
import type { Step } from './step.ts';

const menusTried = 3;

/** A control that says that it is collapsed only shows and hides, so it is safe to try. */
function isClosedMenu(node: PageNode): boolean {
  return Boolean(node.states.collapsed) && ['button', 'link', 'clickable'].includes(node.role) && Boolean(node.ref);
}

function isInPageFrame(node: PageNode): boolean {
  return ancestors(node).some(({ role }) => role === 'banner' || role === 'navigation');
}

/** Opens the menu that holds what a step is looking for, if there is one. Those that do not are closed again. */
export async function openHiddenMenu(step: Step, isThere: () => boolean | Promise<boolean>): Promise<boolean> {
  const { driver, screen } = step.context;
  if (layoutOf(screen) === 'desktop') return false;
  const closed = descendants(step.view.page).filter(isClosedMenu);
  const outsideMain = closed.filter(
    (node) => isInPageFrame(node) || !ancestors(node).some(({ role }) => role === 'main'),
  );
  const menus = outsideMain.sort((a, b) => Number(isInPageFrame(b)) - Number(isInPageFrame(a)));
  for (const menu of menus.slice(0, menusTried)) {
    const [located] = await driver.locate([`ref=${menu.ref}`], 'act');
    const toggle = { program: callSource('click', located?.target ?? `ref=${menu.ref}`) };
    if ((await driver.run(toggle)).failure) continue;
    if (await isThere()) {
      if (!step.hasActed) step.opening = `${toggle.program}\n`;
      await step.lookAgain();
      return true;
    }
    // An open drawer may lie over its own button.
    if ((await driver.run(toggle)).failure) await driver.run({ program: callSource('press', 'Escape') });
  }
  return false;
}
