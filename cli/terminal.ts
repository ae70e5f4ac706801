/** Results go to standard output, so that they can be piped. */
export function print(text: string): void {
  write(process.stdout, text);
}

/** All else goes to standard error. */
export function note(text: string): void {
  write(process.stderr, text);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  // Text from a page must not be able to drive the terminal.
  const safe = stream.isTTY ? text.replace(/(?![\n\t]|\r\n)\p{Cc}/gu, '\ufffd') : text;
  stream.write(`${safe}\n`);
}
