export { charsetOf, type DecodedText, decodeText, fixWestern } from './decode.ts';
