import { Command, InvalidArgumentError } from 'commander';
import { bugs, redesigns, shopPassword, startShop } from './index.ts';

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const command = new Command('npm run shop --')
  .description('Start the example shop, with fresh data.')
  .option('--port <number>', 'where to listen; 0 takes any free port', wholeNumber, 4100)
  .option('--bug <names...>', 'switch bugs on')
  .option('--redesign <names...>', 'switch harmless redesigns on')
  .option('--seed <number>', 'fix the featured products and the order numbers', wholeNumber)
  .option('--list', 'list the bugs and redesigns')
  .parse();
const options = command.opts<{ port: number; bug?: string[]; redesign?: string[]; seed?: number; list?: true }>();

if (options.list) {
  for (const [title, switches] of Object.entries({ Bugs: bugs, Redesigns: redesigns })) {
    console.log(title);
    for (const { name, description } of switches) console.log(`  ${name.padEnd(28)} ${description}`);
  }
} else {
  const { port, seed, bug, redesign } = options;
  const shop = await startShop({ port, seed, bugs: bug, redesigns: redesign }).catch((error: NodeJS.ErrnoException) =>
    command.error(error.code === 'EADDRINUSE' ? `Port ${port} is taken. Choose another with --port.` : error.message),
  );
  console.log(`The shop is at ${shop.url}`);
  console.log(`Sign in as customer@example.com or staff@example.com, with the password ${shopPassword}`);
}
