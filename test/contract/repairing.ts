import { subjectOf } from '../../src/core/diff/keys.ts';
import { runToEnd } from '../support/repairs.ts';

export const subjectAt = ({ report }, path) =>
  report.resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed].filter((one) => String(one.path) === String(path)).map((one) => subjectOf(key, one)),
  )[0];

/** Each offer, its alternatives, and each with everything ticked. By default only those that mend something. */
export async function reachableRepairs(world, isWanted = ({ node, resolves }) => !node || resolves.length > 0) {
  const { report } = await world.view();
  const everything = report.resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed].map((one) => subjectOf(key, one)),
  );
  const ids = new Set(report.offers.filter(isWanted).map(({ id }) => id));
  const repairs = [];
  for (const offer of ids)
    for (const selection of [undefined, everything]) {
      const request = { service: world.service, offer, selection };
      const repair = await world.engine.repairs.prepare(request, 'ana').catch(unlessRefused);
      if (repair) repairs.push(repair);
      for (const { id } of repair?.plan.alternatives ?? []) ids.add(id);
    }
  return repairs;
}

/** As an operator who agrees to everything. Undefined when Driftline refuses. */
export const tryToRun = (world, repair) => runToEnd(world, repair).catch(unlessRefused);

export async function restore(world, path) {
  const view = await world.view();
  const selection = [subjectAt(view, path)];
  const offer = view.report.offers.find(({ selectable }) => selectable?.includes(selection[0]))?.id;
  return world.engine.repairs.prepare({ service: world.service, offer, selection }, 'ana');
}

function unlessRefused(error) {
  if (error.constructor.name !== 'Refusal') throw error;
}
