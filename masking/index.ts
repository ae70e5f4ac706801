export { Masker, maskText } from './masker.ts';
