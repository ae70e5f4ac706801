// A page that had a style sheet still has one. One that fails to load is a sign of trouble; this one was not asked for.
import type { EffectKind } from './effects.ts';

export const styles: EffectKind = {
  record: ({ before, after, isFirst }) => ({
    isStyled: ((isFirst || before.url !== after.url) && !after.flaws.isUnstyled) || undefined,
  }),

  compare: ({ isStyled }, { after }) =>
    isStyled && after.flaws.isUnstyled
      ? [{ sentence: 'The page has lost its styles.', was: 'It had a style sheet', now: 'It has none' }]
      : [],
};
