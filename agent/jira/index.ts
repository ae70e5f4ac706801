export { connectJira } from './connect.ts';
export { type Publication, publishRun } from './publish.ts';
export { readJiraSettings } from './settings.ts';
