export { charsetOf, type DecodedText, decodeText, mendWestern } from './decode.ts';
