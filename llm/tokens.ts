/**
 * A rough count that leans high. Characters divided by four is far too low for page snapshots, which are dense with
 * brackets and digits, and for scripts other than Latin.
 */
export function estimateTokens(text: string): number {
  const pieces = / ?[A-Z]?[a-z]{1,6}| ?[A-Z]{1,2}|\s{1,8}|[\s\S]/g;
  let count = 0;
  while (pieces.test(text)) count++;
  return count;
}
