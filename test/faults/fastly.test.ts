import { FASTLY } from './cdns/fastly.ts';
import { survivesEveryFault } from './harness/runs.ts';

survivesEveryFault(Object.values(FASTLY));
