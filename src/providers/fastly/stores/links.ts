// Whether the stores that a service links still exist, where no state has them.

import type { Finding } from '../../../core/diff/finding.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { quoted } from '../../../core/text/words.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { platformOf } from '../kinds/index.ts';
import { LISTS, Store } from './api.ts';

const LINK_BROKEN = 'fastly/linked-store-missing';

export const LINKS: ServiceCheck = {
  what: 'whether the stores that it links exist',
  rules: [LINK_BROKEN],
  async findings({ resources }, report, context): Promise<Finding[]> {
    const main = resources.find(platformOf);
    const inState = await context.once('ids in state', async () => new Set(context.fleet.map(({ id }) => id)));
    const { differences = [] } = report.resources.find(({ key }) => key === main?.key) ?? {};
    const findings = keysAt(main?.fields, 'resource_link').map(async (link) => {
      const id = textAt(main?.fields, 'resource_link', link, 'resource_id');
      // A store in state is missing by itself, and a link that has moved is a difference.
      const hasMoved = differences.some(({ path }) => path[0] === 'resource_link' && path[1] === link);
      if (!id || inState.has(id) || hasMoved) return [];
      return (await context.inTurn(`link to ${id}`, '', (http) => exists(id, { ...context, http })))
        ? []
        : broken(link);
    });
    return (await Promise.all(findings)).flat();
  },
};

/** State does not say what kind of store a link leads to, so the list that had it last time is tried first. */
async function exists(id: string, context: ReadContext): Promise<boolean> {
  const { http, answers, cache } = context;
  const lastKind = cache.slot<string>(`kind of ${id}`);
  const lists = Object.entries(LISTS).sort(([a], [b]) => Number(b === lastKind.get()) - Number(a === lastKind.get()));
  let fault: string | undefined;
  for (const [kind, list] of lists)
    try {
      if (!(await list.all(context)).has(id)) continue;
      lastKind.set(kind);
      return true;
    } catch (error) {
      fault ??= explain(error);
    }
  if (fault) throw new Failure(fault);
  for (const [, list] of lists)
    if (answers.bodyIfFound(await http.get(list.path({ id })), Store, 'read the store')) return true;
  return false;
}

function broken(link: string): Finding {
  return {
    rule: LINK_BROKEN,
    severity: 'high',
    path: ['resource_link', link],
    title: `The store linked as ${quoted(link)} is missing`,
    message: `The link ${quoted(link)} leads to no KV, config or secret store and no Compute ACL of this account, so code that opens it fails. No plan shows this. Make the store again, and link the service to that.`,
    acceptable: true,
  };
}
