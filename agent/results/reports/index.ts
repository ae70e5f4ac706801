export { htmlReport, picturePaths } from './html-report.ts';
export { junitReport } from './junit-report.ts';
export { markdownReport } from './markdown-report.ts';
