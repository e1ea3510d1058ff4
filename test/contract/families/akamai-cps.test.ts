import { CPS } from '../../providers/akamai/cps.ts';
import { describeFamily } from './suite.ts';

describeFamily("Akamai's CPS", CPS);
