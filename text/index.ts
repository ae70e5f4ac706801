export { charsetOf, type DecodedText, decodeText } from './decode.ts';
