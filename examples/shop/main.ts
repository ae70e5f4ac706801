import { Command, InvalidArgumentError } from 'commander';
import { bugs, harmless, redesigns, regressions, shopPassword, startShop } from './index.ts';

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const command = new Command('npm run shop --')
  .description('Start the example shop, with fresh data.')
  .option('--port <number>', 'where to listen; 0 takes any free port', wholeNumber, 4100)
  .option('--bug <names...>', 'switch bugs on')
  .option('--redesign <names...>', 'switch harmless redesigns on')
  .option('--regression <names...>', "switch on bugs that no test's words cover")
  .option('--harmless <names...>', 'switch harmless changes on')
  .option('--seed <number>', 'fix the featured products and the order numbers', wholeNumber)
  .option('--list', 'list all that can be switched on')
  .parse();
const options = command.opts<{
  port: number;
  bug?: string[];
  redesign?: string[];
  regression?: string[];
  harmless?: string[];
  seed?: number;
  list?: true;
}>();

if (options.list) {
  const kinds = { Bugs: bugs, Redesigns: redesigns, Regressions: regressions, 'Harmless changes': harmless };
  for (const [title, switches] of Object.entries(kinds)) {
    console.log(title);
    for (const { name, description } of switches) console.log(`  ${name.padEnd(28)} ${description}`);
  }
} else {
  const { port, seed, bug, redesign, regression } = options;
  const switches = { bugs: bug, redesigns: redesign, regressions: regression, harmless: options.harmless };
  const shop = await startShop({ port, seed, ...switches }).catch((error: NodeJS.ErrnoException) =>
    command.error(error.code === 'EADDRINUSE' ? `Port ${port} is taken. Choose another with --port.` : error.message),
  );
  console.log(`The shop is at ${shop.url}`);
  console.log(`Sign in as customer@example.com or staff@example.com, with the password ${shopPassword}`);
}
