// What a person presses to work a control, which is often not the control itself.
import type { Purpose } from '../contract.ts';
import { contentOf, foldedContentOf } from '../dom/text.ts';
import { closest, isWithin, labelsOf } from '../dom/tree.ts';
import { drawerOf, isRendered, isStowed, isVisible, styleOf } from '../dom/visibility.ts';

/** What would take a press for itself if the press were meant for its container. */
const ownPurpose = 'a[href], button, input, select, textarea, [role=button]';
const pressedAsAWhole = 'a[href], button, tr, [onclick], [role=button], [role=link], [role=row], [role=tab]';
/** By how much the drawing of a control may be larger than the control. */
const faceSlackPx = 48;

/** A placeholder, a drawn box or a styled list that lies right on its control, as no overlay does. */
function isFaceOf(control: Element, neighbour: Element, purpose: Purpose): boolean {
  if (neighbour.matches(`${ownPurpose}, [aria-busy=true]`)) return false;
  const [own, face] = [control.getBoundingClientRect(), neighbour.getBoundingClientRect()];
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  const liesOnIt = face.left <= x && x <= face.right && face.top <= y && y <= face.bottom;
  if (!liesOnIt || face.width > own.width + faceSlackPx || face.height > own.height + faceSlackPx) return false;
  if (purpose === 'check' || purpose === 'uncheck') return true;
  const isSeeThrough = styleOf(neighbour).backgroundColor === 'rgba(0, 0, 0, 0)';
  return contentOf(neighbour).trim() !== '' && (purpose === 'select' || isSeeThrough);
}

function facesOf(control: Element, purpose: Purpose): Element[] {
  if (purpose === 'click' || purpose === 'hover' || !control.matches('input, select, textarea')) return [];
  const neighbours = [control.nextElementSibling, control.previousElementSibling].filter((one) => one !== null);
  // Libraries that restyle a list shrink the real one to a pixel and draw theirs right after it.
  if (control instanceof HTMLSelectElement && isStowed(control)) return neighbours.slice(0, 1).filter(isVisible);
  return neighbours.filter((neighbour) => isFaceOf(control, neighbour, purpose) && isVisible(neighbour));
}

/** The best comes first. A styled checkbox is pressed through its label. */
export function surfacesOf(subject: Element, purpose: Purpose): Element[] {
  const drawer = drawerOf(subject);
  if (drawer) return [drawer];
  const labels = subject.matches('input[type=checkbox], input[type=radio]') ? labelsOf(subject).filter(isVisible) : [];
  const isDrawn = purpose === 'select' || labels.length === 0 || !isStowed(subject);
  return isRendered(subject) && isDrawn ? [subject, ...labels, ...facesOf(subject, purpose)] : labels;
}

/** Whether a press on `hit` would work another control inside the surface: a row's Delete button, a label's link. */
export function isTakenByInner(hit: Element | null, surface: Element): boolean {
  const inner = closest(hit, ownPurpose);
  if (!inner || inner === surface || !isWithin(inner, surface)) return false;
  if (surface instanceof HTMLLabelElement) return inner !== surface.control;
  // A tab that is nothing but its link means that link.
  return surface.matches(pressedAsAWhole) && foldedContentOf(inner) !== foldedContentOf(surface);
}
