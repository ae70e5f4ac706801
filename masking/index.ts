export { MASK, Masker } from './masker.ts';
