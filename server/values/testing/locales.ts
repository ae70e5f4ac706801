export const locales = 'en-US en-GB en-IN de de-CH fr es pt-BR it nl sv pl cs ru tr hu fi ja zh ko hi ar-EG'.split(' ');
