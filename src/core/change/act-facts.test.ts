import { expect, test } from 'vitest';
import { changesOf } from './act-facts.ts';

const eventOf = (resource, differences) => ({ changes: [{ resource, address: resource, differences }] });
const applied = (live, state) => changesOf({ kind: 'apply', events: live, stateEvents: state, episodes: [] }, {});

test('an apply lists from state only what live has not said of the same resource', () => {
  const at = (...paths) => paths.map((path) => ({ path }));
  const state = [eventOf('a', at(['backend', 'east', 'port'], ['backend', 'west'])), eventOf('b', at(['backend']))];
  expect(applied([eventOf('a', at(['backend', 'east']))], state)).toMatchObject([
    { resource: 'a', differences: at(['backend', 'east'], ['backend', 'west']) },
    { resource: 'b', differences: at(['backend']) },
  ]);
});

test('a large apply looks at each difference only a few times', () => {
  let looks = 0;
  const many = Array.from({ length: 300 }, (_, index) => ({
    get path() {
      looks++;
      return ['rules', `rule ${index}`];
    },
  }));
  expect(applied([eventOf('a', many)], [eventOf('a', many)])[0].differences.length).toBe(many.length);
  expect(looks).toBeLessThan(10 * many.length);
});
