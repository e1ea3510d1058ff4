import { AKAMAI } from './cdns/akamai.ts';
import { survivesEveryFault } from './harness/runs.ts';

survivesEveryFault(Object.values(AKAMAI));
