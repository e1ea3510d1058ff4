// The check on each security configuration that the lists it uses are in force, where no state has those lists.

import { oncePerObject, unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { Failure } from '../../../core/failure.ts';
import { quoted } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import { readRecently } from '../../kit/read/recently.ts';
import type { ManagedService } from '../../provider.ts';
import { KINDS as SECURITY } from '../appsec/kinds.ts';
import { findingsOn, isKnown, RULES } from './activations.ts';
import type { ListApi } from './list-api.ts';
import { listsOf } from './read.ts';

/** An id does not tell a network list from a client list, so each API is asked about all of them. */
const listsUsedBy = oncePerObject(({ resources }: ManagedService): string[] =>
  unique(resources.flatMap((one) => (one.fault ? [] : (own(SECURITY, one.kind)?.reliesOn?.(one) ?? [])))).sort(),
);

const idsIn = oncePerObject((fleet: readonly ManagedService[]) => new Set(fleet.map(({ id }) => id)));

export function inUseCheck(api: ListApi): ServiceCheck {
  // Each API has rules of its own, so that one that cannot be read keeps only its own findings open.
  const ownRule = (rule: string): string => rule.replace('list', api.kind);
  return {
    what: `whether it uses a ${api.noun} that is in no state and not activated`,
    rules: RULES.map(ownRule),
    concerns: (service) => listsUsedBy(service).length > 0,
    async findings(service, _report, context): Promise<Finding[]> {
      const ids = listsUsedBy(service).filter((id) => !idsIn(context.fleet).has(id));
      if (ids.length === 0) return [];
      const lists = await readRecently('lists in use', () => listsOf(api, context), context);
      return ids.flatMap((id) => {
        const list = lists.get(id);
        if (!list || list.isReadOnly) return [];
        const [status, label] = [list.status.PRODUCTION, `${api.noun} ${quoted(list.name)}`];
        if (!isKnown(status)) throw new Failure(`Akamai gives the ${label} no status that Driftline knows.`);
        return findingsOn('PRODUCTION', status, false).map((finding) => ({
          ...finding,
          rule: ownRule(finding.rule),
          path: ['lists', id],
          title: `${finding.title}: ${label}`,
          message: `This configuration uses the ${label}, which no state has. ${finding.message}`,
        }));
      });
    },
  };
}
