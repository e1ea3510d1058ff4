import { type AkamaiSimulator, createAkamaiSimulator } from '../akamai/simulator.ts';
import { type AzureSimulator, createAzureSimulator } from '../azure/simulator.ts';
import type { Clock } from '../clock.ts';
import { createFastlySimulator, type FastlySimulator } from '../fastly/simulator.ts';
import { FrontDoor } from './front-door.ts';
import { history } from './history.ts';
import { inOrder, type ScriptEntry } from './script.ts';
import type { Revision } from './state-file.ts';
import { story } from './story.ts';
import { Streams } from './streams.ts';
import { streamsStory } from './streams-story.ts';
import { Team } from './team.ts';

/** Long enough to watch and to cancel, short enough to wait for. */
const ACTIVATION_MS = 15_000;
const OPERATION_MS = 4000;

export interface DemoWorld {
  readonly fastly: FastlySimulator;
  readonly akamai: AkamaiSimulator;
  readonly azure: AzureSimulator;
  /** The Terraform states as they are now. */
  states(): { name: string; text: string; modifiedAt: number; earlier: Revision[] }[];
  /** Oldest first. Play each entry once, with the clock at its time. */
  readonly script: ScriptEntry[];
}

/** A fleet that matches its states, and the script of the 24 hours in which it stops doing so. */
export function createDemoWorld(clock: Clock): DemoWorld {
  let rewindMs = 0;
  const rewindable: Clock = { now: () => clock.now() - rewindMs, sleep: (ms) => clock.sleep(ms) };
  const fastly = createFastlySimulator({ clock: rewindable });
  const akamai = createAkamaiSimulator({ clock: rewindable, activationMs: ACTIVATION_MS });
  const azure = createAzureSimulator({ clock: rewindable, operationMs: OPERATION_MS });
  const frontDoor = new FrontDoor(azure.account, rewindable);
  const streams = new Streams(akamai.account, rewindable);
  const team = new Team(fastly.account, rewindable);

  for (const { minutesAgo, play } of inOrder([...history(team), ...streams.history(), ...frontDoor.history()])) {
    rewindMs = minutesAgo * 60_000;
    play();
  }
  rewindMs = 0;

  return {
    fastly,
    akamai,
    azure,
    states: () =>
      [...Object.values(team.states), streams.state, frontDoor.state].flatMap(
        ({ name, revisions: [current, ...earlier] }) =>
          current ? [{ name, text: current.text, modifiedAt: current.at, earlier }] : [],
      ),
    script: inOrder([...story(team, fastly.faults), ...streamsStory(streams), ...frontDoor.story()]),
  };
}
