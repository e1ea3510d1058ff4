import type { Finding } from '../../../core/diff/finding.ts';
import { quoted } from '../../../core/text/words.ts';
import type { PlainContext } from '../../kit/read/plain.ts';
import { type Alert, INTEGRATIONS, Integration } from './api.ts';

const REACHES_NOBODY = 'fastly/alert-reaches-nobody';

function isUnconfirmed({ type, status }: Integration): boolean {
  return type === 'mailinglist' && Boolean(status) && status !== 'confirmed';
}

export async function alertFindings({ integration_ids }: Alert, context: PlainContext): Promise<Finding[]> {
  const ids = integration_ids ?? [];
  const inState = await context.once('ids in state', async () => new Set(context.fleet.map(({ id }) => id)));
  // One that a state has says for itself what is wrong with it.
  if (ids.some((id) => inState.has(id))) return [];
  for (const id of ids) {
    const found = (await INTEGRATIONS.listed({ id }, context)) ?? (await lookUp(id, context));
    if (found && !isUnconfirmed(found)) return [];
  }
  const cause =
    ids.length === 0
      ? 'It has no integration'
      : 'Each of its integrations is deleted, or a mailing list that is not confirmed';
  return [
    {
      rule: REACHES_NOBODY,
      severity: 'high',
      path: ['integration_ids'],
      title: 'The alert reaches nobody',
      message: `${cause}, so when it fires, that shows only in Fastly's console. No plan shows this.`,
      mayBeChoice: true,
      acceptable: true,
    },
  ];
}

function lookUp(id: string, { once, find }: PlainContext): Promise<Integration | undefined> {
  return once(`integration ${id}`, () => find(Integration, INTEGRATIONS.path({ id })));
}

export function integrationFindings(integration: Integration): Finding[] {
  if (!isUnconfirmed(integration)) return [];
  return [
    {
      rule: REACHES_NOBODY,
      severity: 'high',
      path: ['config', 'address'],
      title: 'Alerts to this mailing list reach nobody',
      message: `Its address is not confirmed: the status is ${quoted(integration.status ?? '')}. Send the confirmation again from Fastly's console, and follow its link.`,
      mayBeChoice: true,
      acceptable: true,
    },
  ];
}
