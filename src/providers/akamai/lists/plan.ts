// Writes changes to a list and activates it. An activation takes along every edit that is waiting, so the plan shows
// those among its own changes, where a hold stops them as it would any other.

import { groupBy } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Step } from '../../../core/repair/step.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { HOUR, SECOND } from '../../../core/time/clock.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { Restoring } from '../../kit/repair/driver.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { UNTIL_VISIBLE } from '../../kit/write/versionless/steps.ts';
import { inWords } from '../ids.ts';
import { isKnown, isUnderWay } from './activations.ts';
import type { ListApi } from './list-api.ts';
import { contentOf, opNames } from './ops.ts';
import type { ListRead } from './read.ts';

export type Networks = ListRead['networks'];

/** A first activation takes about 25 minutes, and a later one up to 10. */
const UNTIL_ACTIVE = { everyMs: 15 * SECOND, forMs: HOUR };

export const MASKED =
  'State marks part of this list as sensitive, so Driftline cannot show what would change. Run an apply.';

export function planFor(api: ListApi, read: ListRead, changes: readonly Change[], networks: Networks): Restoring {
  const { list, resource } = read;
  const names = new Intl.ListFormat('en-GB').format(networks.map(({ network }) => inWords(network)));
  const riders = ridersOf(read, changes, networks);
  const unsure = networks.filter(({ waiting }) => !waiting?.isExact);
  const busy = networks.find(({ network }) => isUnderWay(list.status[network]) || !isKnown(list.status[network]));
  const obstacle =
    busy && `The list is not at rest on ${inWords(busy.network)}. Try again once its activation has ended.`;
  return {
    changes: [...changes, ...riders],
    fromState: changes,
    steps: stepsFor(api, read, changes, networks),
    obstacle: resource?.secretPaths.length ? MASKED : obstacle,
    effect: names
      ? `The list is activated on ${names}, which takes about 10 minutes on each network.`
      : 'The list is edited and not activated, so nothing changes at the edge.',
    undo: 'Undo writes back the earlier values, and activates them where they were active.',
    warnings: [
      ...(riders.length > 0
        ? [`Activating also puts in force ${count(riders.length, 'edit')} that nobody ticked.`]
        : []),
      ...unsure.map(
        ({ network }) =>
          `Akamai does not say what ${inWords(network)} has of this list. It will have the entries in state, but for the changes shown.`,
      ),
    ],
    needsTypedName: riders.length > 0 || unsure.length > 0,
    basis: [{ label: "The list's version", value: String(list.version) }],
  };
}

/** The waiting edits that the changes do not overwrite. */
function ridersOf({ resource }: ListRead, changes: readonly Change[], networks: Networks): Change[] {
  const own = new PathIndex(changes);
  const waiting = networks.flatMap(({ network, waiting }) =>
    (waiting?.differences ?? [])
      .filter(({ path }) => !own.holding(path))
      .map(({ path, state, live }) => {
        const neededBecause = `the list has it, and is activated whole on ${inWords(network)}`;
        return { resource: resource?.key, path, from: state, to: live, neededBecause };
      }),
  );
  return [...groupBy(waiting, ({ path }) => JSON.stringify(path)).values()].flatMap((same) => same.slice(0, 1));
}

function stepsFor(api: ListApi, read: ListRead, changes: readonly Change[], networks: Networks): Step[] {
  const { id, name, status } = read.list;
  const [ops, label] = [opNames(api), `${api.noun} ${quoted(name)}`];
  const wasActive = networks.map(({ network }) => network).filter((network) => status[network] === 'ACTIVE');
  const callOf = (change: Change): string => {
    const { method, path } = api.callFor(id, change);
    return `${method} /${path.join('/')}`;
  };
  const steps: Step[] = [];
  let fields = read.fields();
  for (const [index, [call, batch]] of [...groupBy(changes, callOf)].entries()) {
    const before = contentOf(api, fields);
    fields = withChanges(fields, batch);
    const intent = { id, label, edit: { changes: batch }, before, after: contentOf(api, fields), wasActive };
    const step = `write-list-${index + 1}`;
    steps.push(
      {
        id: step,
        summary: `Make ${count(batch.length, 'change')} in the ${label}`,
        call,
        intent: { op: ops.write, ...intent },
        takesEffect: true,
      },
      {
        id: `verify-${step}`,
        summary: 'Read the list again until it shows that',
        call: `GET /${api.path(id).join('/')}`,
        intent: { op: ops.awaitWrite, ...intent },
        wait: UNTIL_VISIBLE,
      },
    );
  }
  for (const { network, activation } of networks) {
    const [step, on] = [`activate-${inWords(network)}`, { id, label, network }];
    const contacts = ['notification_emails', 'notification_recipients'].flatMap((one) =>
      keysAt(activation.fields, one),
    );
    const outputs = { version: { step, output: 'version' }, activation: { step, output: 'activation' } };
    steps.push(
      {
        id: step,
        summary: `Activate it on ${inWords(network)}, unless someone has edited it`,
        call: `POST /${api.activationPath(id, network).join('/')}`,
        intent: { op: ops.activate, ...on, content: contentOf(api, fields), contacts },
        takesEffect: true,
      },
      {
        id: `await-${inWords(network)}`,
        summary: `Wait until it is active on ${inWords(network)}`,
        call: `GET /${api.path(id).join('/')}/environments/${network}/status`,
        intent: { op: ops.awaitActive, ...on, ...outputs },
        wait: UNTIL_ACTIVE,
      },
    );
  }
  return steps;
}
