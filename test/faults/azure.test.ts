import { FRONT_DOOR } from './cdns/azure.ts';
import { survivesEveryFault } from './harness/runs.ts';

survivesEveryFault(Object.values(FRONT_DOOR));
