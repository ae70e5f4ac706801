// A page that had a style sheet still has one. A sheet that is asked for and fails to load is a matter for trouble.ts.
import type { EffectKind } from './effects.ts';

export const styles: EffectKind = {
  record({ before, after, isFirst, site }) {
    const hasOpenedPage = site.owns(after.url) && (isFirst || before.url !== after.url);
    return { isStyled: (hasOpenedPage && !after.flaws.isUnstyled) || undefined };
  },

  compare: ({ isStyled }, { after, site }) =>
    isStyled && after.flaws.isUnstyled && site.owns(after.url)
      ? [{ sentence: 'The page has lost its styles.', was: 'It had a style sheet', now: 'It has none' }]
      : [],
};
