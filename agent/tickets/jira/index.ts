export { connectJira } from './connect.ts';
export { type Publication, publishRun, ticketsWaiting } from './publish.ts';
export { readJiraSettings } from './settings.ts';
