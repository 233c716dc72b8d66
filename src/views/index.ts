export { reportFile } from './report.ts';
