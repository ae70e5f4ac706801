import { oneLine, type Publication } from '../../agent/index.ts';

const openings = { posted: 'Commented.', posted_before: 'Posted before.', dry_run: 'Dry run, so nothing was written.' };

/** The outcome for each ticket, and the command that posts whatever is still unposted. */
export function describePublications(publications: Publication[], runId: string): string {
  const lines = publications.map((one) =>
    one.state === 'not_posted'
      ? `${one.key}: Not posted in full. ${one.error}`
      : `${one.key}: ${openings[one.state]} ${one.status} ${one.comment ?? ''}`,
  );
  const isLeft = publications.some(({ state }) => state === 'not_posted' || state === 'dry_run');
  const advice = isLeft ? [`The result is kept. To post it: baas runs publish ${runId}`] : [];
  return [...lines.map(oneLine), ...advice].join('\n');
}
