// What can be done for a list: restore its differences, activate it as it is, and undo a restore.

import { keepByTable } from '../../../core/codegen/members.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { restorableIn } from '../../../core/diff/report-queries.ts';
import { type Change, inverseOf, takingBack } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Value, valueAt } from '../../../core/value/value.ts';
import { codeChangesWith } from '../../kit/codegen/code-changes.ts';
import { defineKinds } from '../../kit/kinds.ts';
import { aheadOfState } from '../../kit/repair/ahead.ts';
import type { Action, RepairDriver, Restorable, Restore, Reversal } from '../../kit/repair/driver.ts';
import { RESTORE } from '../../kit/repair/restore.ts';
import { pathsIn } from '../../kit/write/guarded-write.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { inWords } from '../ids.ts';
import type { ListApi } from './list-api.ts';
import { hashOf, opNames, WriteIntent } from './ops.ts';
import { MASKED, type Networks, planFor } from './plan.ts';
import type { ListRead } from './read.ts';

const LATEST_ONLY = 'Akamai can activate only the latest version of a list, so an activation cannot be taken back.';

export function driverFor(api: ListApi): RepairDriver<ListRead> {
  const codeChanges = codeChangesWith(api.keepLive ?? keepByTable, defineKinds(api.kinds));

  function whyBlocked(change: Change, resource: Resource): string | undefined {
    const [field = ''] = change.path;
    if (!api.writable.includes(field)) return `Driftline cannot set ${field} on a ${api.noun}. Run an apply.`;
    if (resource.secretPaths.length > 0) return MASKED;
    const hasSecret = [change.from, change.to].some((side) => digestsIn(side).length > 0);
    return (
      api.whyBlocked?.(change, resource) ?? (hasSecret ? 'It holds a secret. Restore it with an apply.' : undefined)
    );
  }

  /** An edit that the edge ignores is no reason to activate what someone else left waiting. */
  function networksFor(changes: readonly Change[], { list, networks }: ListRead): Networks {
    if (changes.some(api.isServed)) return networks;
    return api.versionsEveryEdit ? networks.filter(({ network }) => list.status[network] === 'ACTIVE') : [];
  }

  function restore(read: ListRead, settled: ServiceReport): Restore[] {
    const { resource } = read;
    const report = settled.resources.find(({ key }) => key === resource?.key);
    if (!resource || !report) return [];
    const absorbed = new Set(report.absorbed);
    const items = restorableIn(report).map((difference): Restorable => {
      const change = takingBack(report.key, difference);
      const [subject, isAbsorbed] = [subjectOf(report.key, difference), absorbed.has(difference)];
      return { subject, change, isAbsorbed, blockedReason: whyBlocked(change, resource) };
    });
    const changesOf = (chosen: readonly Restorable[]): Change[] => chosen.map(({ change }) => change);
    const restoring: Restore = {
      items,
      ends: (chosen) => networksFor(changesOf(chosen), read).flatMap((on) => findingsOf(on, settled)),
      compile: (chosen) => ({
        ...planFor(api, read, changesOf(chosen), networksFor(changesOf(chosen), read)),
        aheadOfState: aheadOfState(chosen, [resource], settled.resources, codeChanges),
      }),
    };
    return items.length > 0 ? [restoring] : [];
  }

  /** While the entries differ from state, this would activate drift, so only Restore's dialog leads to it. */
  function activations(read: ListRead, settled: ServiceReport): Action[] {
    const differs = settled.resources.some((report) =>
      restorableIn(report).some(({ path }) => path[0] === api.entries),
    );
    return read.networks.flatMap((on) => {
      const [resolves, network] = [findingsOf(on, settled), inWords(on.network)];
      const action: Action = {
        id: `activate-${network}`,
        label: `Activate on ${network}`,
        groupLabel: `Activate the list as it is on ${network}`,
        group: differs ? RESTORE : undefined,
        isAlternative: differs,
        problem: `Its latest version is not active on ${network}`,
        resolves,
        compile: () => ({
          ...planFor(api, read, [], [on]),
          title: `Activate ${settled.name} on ${network}`,
          undo: 'It cannot be undone. Edit the list and activate it again.',
          irreversible: [LATEST_ONLY],
        }),
      };
      return resolves.length > 0 ? action : [];
    });
  }

  function reverse(read: ListRead, repair: Repair): Reversal {
    const writes = sentWrites(repair, opNames(api).write).map(({ intent }) => WriteIntent.parse(intent));
    const [first] = writes;
    if (!first) return { obstacle: LATEST_ONLY };
    const isLive = ({ path }: Change, side: Value | undefined): boolean =>
      hashOf(valueAt(read.fields(), ...path)) === hashOf(side);
    const sent = writes.flatMap(({ edit }) => edit.changes);
    const moved = sent.filter((change) => !isLive(change, change.to) && !isLive(change, change.from));
    const changes = sent.filter((change) => isLive(change, change.to)).map(inverseOf);
    if (moved.length > 0) return { changes, obstacle: changedSince(pathsIn(moved, `the ${first.label}`)) };
    if (changes.length === 0) return {};

    // Elsewhere the earlier values were someone's waiting edit, which an undo must not put in force.
    const networks = read.networks.filter(({ network }) => first.wasActive.includes(network));
    const plan = planFor(api, read, changes, networks);
    const kept = sentWrites(repair, opNames(api).activate)
      .filter(({ intent }) => !first.wasActive.some((network) => network === intent.network))
      .map(
        ({ intent }) =>
          `The earlier values were waiting to be activated on ${String(intent.network).toLowerCase()}, and will wait again. It keeps what the repair activated.`,
      );
    return { ...plan, warnings: [...(plan.warnings ?? []), ...kept] };
  }

  return {
    list: (read, settled) => ({ actions: activations(read, settled), restores: restore(read, settled) }),
    reverse: async (read, _settled, repair) => reverse(read, repair),
  };
}

function findingsOf({ activation: { key } }: Networks[number], settled: ServiceReport): string[] {
  const findings = settled.resources.find((report) => report.key === key)?.findings ?? [];
  return findings.filter(({ rule }) => rule.startsWith('akamai/list-')).map((finding) => subjectOf(key, finding));
}
