import type { Clock } from '../clock.ts';
import { createFastlySimulator, type FastlySimulator } from '../fastly/simulator.ts';
import { history } from './history.ts';
import type { ScriptEntry } from './script.ts';
import { story } from './story.ts';
import { Team } from './team.ts';

export interface DemoWorld {
  readonly fastly: FastlySimulator;
  /** The Terraform states as they are now. */
  states(): { name: string; text: string }[];
  /** Oldest first. Play each entry once, with the clock at its time. */
  readonly script: ScriptEntry[];
}

/** A fleet that matches its states, and the script of the 24 hours in which it stops doing so. */
export function createDemoWorld(clock: Clock): DemoWorld {
  let rewindMs = 0;
  const fastly = createFastlySimulator({
    clock: { now: () => clock.now() - rewindMs, sleep: (ms) => clock.sleep(ms) },
  });
  const team = new Team(fastly.account);

  for (const { minutesAgo, play } of history(team)) {
    rewindMs = minutesAgo * 60_000;
    play();
  }
  rewindMs = 0;

  return {
    fastly,
    states: () => Object.values(team.states).map(({ name, text }) => ({ name, text })),
    script: story(team, fastly.faults),
  };
}
