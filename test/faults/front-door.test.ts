import { FRONT_DOOR } from './cdns/front-door.ts';
import { survivesEveryFault } from './harness/runs.ts';

survivesEveryFault(Object.values(FRONT_DOOR));
