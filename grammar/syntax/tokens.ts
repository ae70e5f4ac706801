import { createToken, type IToken, Lexer, type TokenType } from './chevrotain.ts';

/** A token type that the lexer's patterns do not name directly. */
function abstract(name: string, label: string, ...categories: TokenType[]): TokenType {
  return createToken({ name, label, pattern: Lexer.NA, categories });
}

/** Any word. After a dot and as a key, keywords are names like any other. */
export const Name = abstract('Name', 'a name');
export const Identifier = abstract('Identifier', 'a name', Name);
export const BinaryOperator = abstract('BinaryOperator', 'an operator');
export const PrefixOperator = abstract('PrefixOperator', 'an operator');
export const UpdateOperator = abstract('UpdateOperator', "'++' or '--'");
export const AssignOperator = abstract('AssignOperator', "'='");
export const Constant = abstract('Constant', 'a value');
export const NumberLiteral = abstract('NumberLiteral', 'a number');
export const StringLiteral = abstract('StringLiteral', 'a string');
export const RegExpLiteral = abstract('RegExpLiteral', 'a regular expression');
export const WholeTemplate = abstract('WholeTemplate', 'a template string');
export const TemplateHead = abstract('TemplateHead', 'a template string');
export const TemplateMiddle = abstract('TemplateMiddle', "'}'");
export const TemplateTail = abstract('TemplateTail', "'}'");

export const keywords = new Map<string, TokenType>();
export const punctuators = new Map<string, TokenType>();

function keyword(word: string, ...categories: TokenType[]): TokenType {
  const type = abstract(word, `'${word}'`, Name, ...categories);
  keywords.set(word, type);
  return type;
}

function punctuator(text: string, ...categories: TokenType[]): TokenType {
  // `a?.5:1` is a conditional.
  const pattern = text === '?.' ? /\?\.(?!\d)/ : text;
  const type = createToken({ name: text, label: `'${text}'`, pattern, categories });
  punctuators.set(text, type);
  return type;
}

export const Await = keyword('await', PrefixOperator);
export const Break = keyword('break');
export const Case = keyword('case');
export const Catch = keyword('catch');
export const Const = keyword('const');
export const Continue = keyword('continue');
export const Debugger = keyword('debugger');
export const Default = keyword('default');
export const Do = keyword('do');
export const Else = keyword('else');
export const Finally = keyword('finally');
export const For = keyword('for');
export const FunctionKeyword = keyword('function');
export const If = keyword('if');
export const In = keyword('in', BinaryOperator);
export const New = keyword('new');
export const Return = keyword('return');
export const Switch = keyword('switch');
export const This = keyword('this');
export const Throw = keyword('throw');
export const Try = keyword('try');
export const Var = keyword('var');
export const While = keyword('while');
keyword('instanceof', BinaryOperator);
for (const word of ['delete', 'typeof', 'void']) keyword(word, PrefixOperator);
for (const word of ['true', 'false', 'null']) keyword(word, Constant);
for (const word of ['class', 'enum', 'export', 'extends', 'import', 'super', 'with']) keyword(word);

export const LeftParen = punctuator('(');
export const RightParen = punctuator(')');
export const LeftBracket = punctuator('[');
export const RightBracket = punctuator(']');
export const LeftBrace = punctuator('{');
export const RightBrace = punctuator('}');
export const Arrow = punctuator('=>');
export const Colon = punctuator(':');
export const Comma = punctuator(',');
export const Dot = punctuator('.');
export const Ellipsis = punctuator('...');
export const Equals = punctuator('=', AssignOperator);
/** No rule takes it. It is a token so that a class with a private field is refused as a class. */
export const Hash = punctuator('#');
export const Question = punctuator('?');
export const QuestionDot = punctuator('?.');
export const Semicolon = punctuator(';');
export const Star = punctuator('*', BinaryOperator);
for (const text of ['+', '-']) punctuator(text, BinaryOperator, PrefixOperator);
for (const text of ['!', '~']) punctuator(text, PrefixOperator);
for (const text of ['++', '--']) punctuator(text, UpdateOperator, PrefixOperator);
for (const text of '/ % ** << >> >>> & | ^ && || ?? < > <= >= == != === !=='.split(' '))
  punctuator(text, BinaryOperator);
for (const text of '+ - * / % ** << >> >>> & | ^ && || ??'.split(' ')) punctuator(`${text}=`, AssignOperator);

export const vocabulary: TokenType[] = [
  ...[Name, Identifier, BinaryOperator, PrefixOperator, UpdateOperator, AssignOperator, Constant],
  ...[NumberLiteral, StringLiteral, RegExpLiteral, WholeTemplate, TemplateHead, TemplateMiddle, TemplateTail],
  ...keywords.values(),
  ...punctuators.values(),
];

export function endOf(token: IToken): number {
  return token.startOffset + token.image.length;
}
