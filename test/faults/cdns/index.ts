import { AKAMAI } from './akamai.ts';
import { FRONT_DOOR } from './azure.ts';
import { FASTLY } from './fastly.ts';

export const SCENARIOS = [FASTLY, AKAMAI, FRONT_DOOR].flatMap((scenarios) => Object.values(scenarios));

/** The repairs in which the real process is killed. */
export const KILLED = [FASTLY.restore, AKAMAI.rules, FRONT_DOOR.restore];
