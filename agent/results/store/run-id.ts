import { randomInt } from 'node:crypto';
import { wordsOf } from '../../base/text.ts';

// Each word is spelled as it sounds, and none could be taken for a verdict.
const adjectives = wordsOf(`
  amber arctic brave brisk calm clever coral cosmic crisp dusty eager early fancy gentle golden happy hidden humble
  icy jolly keen kind lively lucky mellow merry misty modest nimble noble olive polar proud quiet rapid rocky royal
  rustic sandy shiny silver snowy solar spicy sunny swift tidy urban velvet vivid warm windy witty`);
const nouns = wordsOf(`
  acorn badger bamboo beaver bison cactus camel canyon cedar comet condor cricket dolphin eagle ember falcon fern
  finch fox gecko glacier heron island jaguar koala lagoon lemon lotus mango maple meadow moose otter owl panda
  pebble pelican penguin pine puffin rabbit raven river robin sparrow spruce tiger tulip turtle walnut willow zebra`);

const runId = /^(\d{4}-\d\d-\d\d-\d{4})-([a-z]+-[a-z]+)$/;

/** Such as `2026-03-14-0926-amber-otter`: it sorts by time (UTC), and its two words can be said aloud. */
export function newRunId(now: Date): string {
  const minute = now.toISOString().slice(0, 16).replace('T', '-').replace(':', '');
  return [minute, adjectives[randomInt(adjectives.length)], nouns[randomInt(nouns.length)]].join('-');
}

export function parseRunId(id: string): { minute: string; name: string } | undefined {
  const [, minute, name] = runId.exec(id) ?? [];
  return minute && name ? { minute, name } : undefined;
}
