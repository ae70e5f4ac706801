// The build bundles the library into this file. Loading its 700 modules one by one would delay every start.
export type { IOrAlt, IToken, ParserMethod, TokenType } from 'chevrotain';
export { createToken, EmbeddedActionsParser, EOF, Lexer, tokenMatcher } from 'chevrotain';
