// Every quick test, and one sample of the long suites.
import { chooseSample, SAMPLE_COUNT } from './lib/sample.mjs';
import { runSuites } from './lib/suites.mjs';

const { sample, why } = chooseSample(process.env);
const notice = `Sample ${sample} of ${SAMPLE_COUNT} of the long suites, ${why}. To repeat it: DRIFTLINE_SAMPLE=${sample} npm test`;
console.log(notice);
// A failure is read at the end of the output.
process.on('exit', () => console.log(notice));
runSuites({ sample, playwright: [`--shard=${sample}/${SAMPLE_COUNT}`] });
