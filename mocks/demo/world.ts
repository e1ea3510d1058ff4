import { type AkamaiSimulator, createAkamaiSimulator } from '../akamai/simulator.ts';
import { type AzureSimulator, createAzureSimulator } from '../azure/simulator.ts';
import type { Clock } from '../clock.ts';
import { createFastlySimulator, type FastlySimulator } from '../fastly/simulator.ts';
import { FrontDoor } from './azure.ts';
import { certificates } from './certificates.ts';
import { history } from './history.ts';
import { Media } from './media.ts';
import { month } from './month.ts';
import { type SamplePlan, samplePlans } from './plans.ts';
import { Portals } from './portals.ts';
import { blockedScraper } from './scraper.ts';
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
  readonly team: Team;
  /** The Terraform states as they are now. */
  states(): { name: string; text: string; modifiedAt: number; earlier: Revision[]; lockedBy?: string }[];
  plans(): SamplePlan[];
  /** Oldest first. Play each entry once, with the clock at its time. */
  readonly script: ScriptEntry[];
}

/** A fleet that matches its states, and the script of the month in which it stops doing so. Create it at the script's start. */
export function createDemoWorld(clock: Clock): DemoWorld {
  let rewindMs = 0;
  const rewindable: Clock = { now: () => clock.now() - rewindMs, sleep: (ms) => clock.sleep(ms) };
  const fastly = createFastlySimulator({ clock: rewindable });
  const akamai = createAkamaiSimulator({ clock: rewindable, activationMs: ACTIVATION_MS });
  const azure = createAzureSimulator({ clock: rewindable, operationMs: OPERATION_MS });
  const frontDoor = new FrontDoor(azure.account, rewindable);
  const streams = new Streams(akamai.account, rewindable);
  const team = new Team(fastly.account, rewindable);
  const media = new Media(akamai.account, rewindable);
  const portals = new Portals(azure, rewindable);
  const stateFiles = [
    ...Object.values(team.states),
    streams.state,
    frontDoor.state,
    ...Object.values(media.states),
    ...Object.values(portals.states),
  ];

  const past = [...history(team), ...[streams, frontDoor, media, portals].flatMap((part) => part.history())];
  for (const { minutesAgo, play } of inOrder(past)) {
    rewindMs = minutesAgo * 60_000;
    play();
  }
  rewindMs = 0;

  return {
    fastly,
    akamai,
    azure,
    team,
    states: () =>
      stateFiles.flatMap(({ name, lockedBy, revisions: [current, ...earlier] }) =>
        current ? [{ name, text: current.text, modifiedAt: current.at, earlier, lockedBy }] : [],
      ),
    plans: () => samplePlans({ team, streams, portals }),
    script: inOrder([
      ...certificates(team, clock),
      ...month(team),
      ...story(team, fastly.faults),
      ...blockedScraper(team),
      ...streamsStory(streams),
      ...[frontDoor, media, portals].flatMap((part) => part.story()),
    ]),
  };
}
