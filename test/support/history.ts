// Adds to a world what the tests of history share: a backend that keeps its states, and readings after scans.

import { describeDifference } from '../../src/core/diff/difference.ts';
import { DAY, MINUTE } from '../../src/core/time/clock.ts';

export const ttl = (default_ttl) => ({ settings: { default_ttl } });

export const described = (changes) => changes?.flatMap(({ differences }) => differences.map(describeDifference));

export function withHistory(world, { keepsStates = false } = {}) {
  const [state] = world.states;
  if (keepsStates) Object.assign(state, { earlier: [], modifiedAt: world.clock.now() });

  return Object.assign(world, {
    /** Writes the state as the end of an apply does. */
    save(write = () => world.writeState()) {
      state.earlier?.unshift({ text: state.text, at: state.modifiedAt });
      if (keepsStates) state.modifiedAt = world.clock.now();
      write();
    },

    /** Does something a while from now, and answers with when. */
    after(ms, act) {
      world.clock.advance(ms);
      act();
      return world.clock.now();
    },

    /** Scans, reads what is due, and answers with the last 90 days. */
    async watch() {
      await world.scan();
      await world.engine.history.catchUp();
      return world.engine.views.service(world.service, { hours: 1, from: world.clock.now() - 90 * DAY });
    },

    async watchFor(minutes) {
      const end = world.clock.now() + minutes * MINUTE;
      let view = await world.watch();
      while (world.clock.now() < end) view = await world.watch();
      return view;
    },

    moment: (at) => world.engine.history.moment(world.service, at),
    healthAt: async (at) => (await world.moment(at)).observation?.health,
    compare: (before, after) => world.engine.history.compare(world.service, { before, after }),
  });
}
