// A claim of change needs a check that was false before the action, unless the action shows that nothing needed doing.

/** What an action did, as far as this rule cares. */
export interface ActionEffect {
  acts: {
    /** It clicked, or pressed a key. Other commands, such as filling a field, see to their own result. */
    triggers: boolean;
    element?: { role: string; states: Record<string, string> };
  }[];
  wroteToServer: boolean;
  loadedPage: boolean;
  /** Anything but the focus and the values of fields. */
  changedPage: boolean;
}

const inPlace = ['selected', 'current', 'pressed', 'checked', 'expanded'];
const commandRoles = ['button', 'menuitem'];

/**
 * Whether the action had nothing to do, as with a click on the open tab or into the focused field. A dead button does
 * not count.
 */
export function neededNothing({ acts, wroteToServer, loadedPage }: ActionEffect): boolean {
  if (loadedPage && !wroteToServer) return true;
  return acts.every(({ triggers, element }) => {
    if (!triggers) return true;
    if (!element) return false;
    const isField = element.role.endsWith('box') && element.role !== 'checkbox';
    if (isField || inPlace.some((state) => element.states[state])) return true;
    return !commandRoles.includes(element.role) && !wroteToServer;
  });
}

/** Whether a judge is believed when it says that the claim itself held before the action. */
export function mayHaveHeldAlready(effect: ActionEffect): boolean {
  return neededNothing(effect) || (effect.changedPage && !effect.wroteToServer);
}

/** A control that was triggered, and did nothing that a page or a server could show. */
export function metDeadControl(effect: ActionEffect): boolean {
  const isControl = effect.acts.some(
    ({ triggers, element }) => triggers && [...commandRoles, 'link'].includes(element?.role ?? ''),
  );
  return isControl && !effect.changedPage && !effect.loadedPage && !effect.wroteToServer;
}
