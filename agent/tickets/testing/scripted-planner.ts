// A model that knows one bug of the shop by heart, and plans for it only when it has been told how to reproduce it.
import { ref, startScriptedModel } from '../../testing/scripted-model.ts';

export const reproduction = 'set the quantity to 2';

export const step = (action, expected = null, criteria = []) => ({ action, route: null, expected, criteria });

export const answer = (fields) => ({
  rightBehaviour: '',
  missing: [],
  unclear: [],
  login: null,
  steps: [],
  untestable: [],
  ...fields,
});

const cartPlan = [
  step('Visit /products/101'),
  step('Check "Moss"'),
  step('Type "2" into "Quantity"'),
  step('Put it in the cart'),
  step('Visit /cart', '"Total $42.00" is shown', [1]),
];

const knowsHow = ({ prompt }) => prompt.toLowerCase().includes(reproduction);

const usualPlanner = (asked) =>
  answer(knowsHow(asked) ? { steps: cartPlan } : { missing: ['Which page is wrong?', 'What should it show?'] });

export async function startPlanner({ planner = usualPlanner, judge, ...options } = {}) {
  const asked = [];
  const skimmer = (question) => ({ notes: knowsHow(question) ? [`A comment says: ${reproduction}.`] : [] });
  const model = await startScriptedModel({
    ...options,
    steps: [{ words: /^Put it in the cart$/, program: (prompt) => `click('${ref(prompt, 'button "Add to cart"')}')` }],
    instead(question) {
      asked.push(question);
      const planOrUsual = (asked) => planner(asked) ?? usualPlanner(asked);
      return { planner: planOrUsual, skimmer, judge }[question.name]?.(question);
    },
  });
  return { ...model, asked: (role) => asked.filter(({ name }) => name === role) };
}
