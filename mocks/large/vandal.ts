// Edits three small accounts at random, and says what it has done.
import { CDNS, type Cdn, type Cdns } from './cdns.ts';
import { pick } from './flakiness.ts';
import { akamaiPart, azurePart, FAILED_APPLY, fastlyPart, type Knob, OUTAGE, type Part } from './knobs.ts';

export interface Edit extends Pick<Knob, 'service' | 'what'> {
  cdn: Cdn;
  /** Absent when the edit put it back. */
  value?: string;
}

export class Vandal {
  readonly parts: Record<Cdn, Part>;
  readonly #random: () => number;
  readonly #changed = new Set<Knob>();
  #turns = 0;

  constructor({ fastly, akamai, azure }: Cdns, random: () => number) {
    this.parts = {
      fastly: fastlyPart(fastly.account),
      akamai: akamaiPart(akamai.account),
      azure: azurePart(azure.account),
    };
    this.#random = random;
  }

  /** Changes one thing or puts it back, in any service but those named. */
  edit(spared: readonly string[]): Edit | undefined {
    const all = CDNS.flatMap((cdn) => this.parts[cdn].knobs.map((knob) => ({ cdn, knob })));
    const free = all.filter(({ knob }) => !spared.includes(knob.service));
    const chosen = pick(free, this.#random);
    if (!chosen) return undefined;
    const { cdn, knob } = chosen;
    const { service, what } = knob;
    const isOnOrOff = what === OUTAGE || what === FAILED_APPLY;
    if (this.#changed.has(knob) && (isOnOrOff || this.#random() < 0.7)) {
      this.#changed.delete(knob);
      knob.set(0);
      return { cdn, service, what };
    }
    this.#changed.add(knob);
    return { cdn, service, what, value: knob.set(1 + (this.#turns++ % 49)) };
  }
}
