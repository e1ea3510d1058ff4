// What the stores in fixtures/secrets-*.db.gz went through, in release e03559e. Played again, it leaves a CDN as it was then.

import { planDocument } from '../../mocks/shared/plan-document.ts';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { DAY, MINUTE } from '../../src/core/time/clock.ts';
import { runToEnd } from '../support/repairs.ts';
import { bytesOf } from '../support/review.ts';
import { pushState } from '../support/world.ts';

export async function restoreAll(world) {
  const { report } = await world.scan();
  const { id: offer, selectable } = report.offers.find(({ selectable }) => selectable);
  const selection = report.resources
    .flatMap(({ key, differences }) => differences.map((one) => subjectOf(key, one)))
    .filter((subject) => selectable.includes(subject));
  return world.engine.repairs.prepare({ service: world.service, offer, selection }, 'ana');
}

/** Every secret drifts and is repaired, drifts again and is announced, and two are held. A plan and a state arrive. */
export async function eventfulDay(world) {
  const { engine, places, clock } = world;
  const recorded = world.resources();
  await world.scan();
  world.plant(2);
  await runToEnd(world, await restoreAll(world));
  world.plant(3);
  await world.scan();
  clock.advance(11 * MINUTE);
  await engine.history.catchUp();
  const { episodes } = await world.scan();

  const openAt = ({ path }) =>
    episodes.find(({ outcome, problem }) => !outcome && problem.live && String(problem.path).startsWith(String(path)));
  await engine.holds.place({ episode: openAt(places.set).id, reason: 'Rotating', until: 'change' }, 'ana');
  await engine.holds.place({ episode: openAt(places.text).id, reason: 'Rotating', until: 'change' }, 'ana');
  const { path } = openAt(places.set).problem;
  await engine.holds.place({ service: world.name, path, reason: 'For a day', until: clock.now() + DAY }, 'ben');

  await engine.reviews.submit('plan.json', bytesOf(planDocument(recorded, world.resources())), 'ci');
  await pushState(engine, 'z-copy', bytesOf(world.states[0].text), 'ci');
  await engine.idle();
  await world.scan();
}
