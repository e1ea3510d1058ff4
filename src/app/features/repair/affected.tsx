import type { ReactNode } from 'react';
import { Affected } from '../../../api/belonging.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { AffectedServices } from '../../components/affected-services.tsx';
import { get } from '../../lib/api.ts';
import { useFleetRow } from '../../lib/queries.ts';
import { repairPath } from '../../lib/repair-record.ts';
import { usePoll } from '../../lib/use-poll.ts';
import { Section } from './section.tsx';

/** Repairing what services share changes all of them at once. */
export function AffectedSection({ repair: { id, service } }: { repair: Repair }): ReactNode {
  const isShared = useFleetRow(service)?.isShared === true;
  const { data, error } = usePoll({
    queryKey: ['affected', id],
    queryFn: () => get(`${repairPath(id)}/affected`, Affected),
    enabled: isShared,
  });
  if (!isShared || (data?.services.length === 0 && !data.hasOthers)) return null;
  return (
    <Section title="Services affected">
      <p>{data ? <AffectedServices affected={data} limit={50} /> : error ? 'They could not be loaded.' : 'Loading…'}</p>
    </Section>
  );
}
