// What the plans that Driftline was given ask for where a difference is. When state comes to hold that, the code has it.
import { agrees, declaredAt } from '../diff/declared.ts';
import type { Episode, Planned } from '../episode/episode.ts';
import type { Declared, Resource } from '../value/resource.ts';
import { type Group, group, isGroup, isUnreadable, type Path, valueAt } from '../value/value.ts';

/** Of one episode. A busy pipeline hands in a plan for every commit. */
const MOST_KEPT = 20;

/** Notes what a plan asks for, in place of what an earlier one of its name did. */
export function withPlan(episode: Episode, plan: string, { declared, fields }: Resource): Episode {
  const { problem, planned = [] } = episode;
  if (problem.type !== 'difference' || !declared || declared.source === 'inputs') return episode;
  const { path, kind } = problem;
  const asked = kind === 'moved' ? orderAround(path, declared) : askedAt(path, declared, fields);
  const others = planned.filter((one) => one.plan !== plan);
  const all = asked ? [...others, { ...asked, plan, source: declared.source }] : others;
  return { ...episode, planned: all.slice(-MOST_KEPT) };
}

/** Whether one of those plans asks for what state holds. */
export function isAsPlanned({ planned = [] }: Episode, state: Group | undefined): boolean {
  return planned.some(
    ({ path, value, source }) =>
      valueAt(state, ...path.slice(0, -1)) !== undefined && agrees(value, valueAt(state, ...path), source),
  );
}

type Asked = Pick<Planned, 'path' | 'value'>;

/** Where the plan does away with a whole element around the place, it asks for that element to be gone. */
function askedAt(path: Path, declared: Declared, state: Group): Asked | undefined {
  const outer = path.slice(0, -1);
  if (outer.length > 0 && valueAt(declared.fields, ...outer) === undefined) return askedAt(outer, declared, state);
  const found = isUnreadable(valueAt(declared.fields, ...outer)) ? undefined : declaredAt(path, declared, state);
  return found && { path, ...found };
}

function orderAround(path: Path, { fields }: Declared): Asked | undefined {
  const list = valueAt(fields, ...path.slice(0, -1));
  return isGroup(list) && list.order
    ? { path: path.slice(0, -1), value: { ...group([]), order: list.order } }
    : undefined;
}
