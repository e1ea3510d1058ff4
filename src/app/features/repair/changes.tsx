import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '../../../core/collections.ts';
import { type Change, isOfPart } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { Address } from '../../components/address.tsx';
import { Badge } from '../../components/badge.tsx';
import { Capped } from '../../components/capped.tsx';
import { DiffTable } from '../../components/diff/diff-table.tsx';
import type { DiffRow } from '../../components/diff/rows.ts';
import type { Sides } from '../../components/diff/sides.ts';
import { useService } from '../../lib/service-query.ts';
import { Framed, Section } from './section.tsx';

/** Few enough that the steps below stay within reach. */
export const ROWS_AT_FIRST = 8;
const RESOURCES_AT_FIRST = 4;

interface Props {
  repair: Repair;
  sides: Sides;
}

export function Changes({ repair, sides, title = 'What changes' }: Props & { title?: string }): ReactNode {
  const { changes } = repair.plan;
  if (changes.length === 0) return null;
  const needed = changes.filter(({ neededBecause }) => neededBecause).length;
  const tally = changes.length > 1 && (
    <p className="text-muted text-xs">
      {count(changes.length, 'change')}
      {needed > 0 && `, of which ${needed} ${needed === 1 ? 'comes' : 'come'} along`}
    </p>
  );
  return (
    <Section title={title} action={tally}>
      <Framed>
        {changes.some((change) => isOfPart(change, repair.service)) ? (
          <ByResource repair={repair} sides={sides} />
        ) : (
          <DiffTable limit={ROWS_AT_FIRST} sides={sides} rows={changes.map(rowOf)} />
        )}
      </Framed>
    </Section>
  );
}

function ByResource({ repair: { service, plan }, sides }: Props): ReactNode {
  const resources = useService(service, { hours: 1 }).data?.report.resources;
  return (
    <Capped items={[...groupBy(plan.changes, ({ resource = '' }) => resource)]} limit={RESOURCES_AT_FIRST}>
      {(shown) =>
        shown.map(([key, changes]) => (
          <div key={key} className="not-first:border-t">
            <h4 className="border-b px-4 py-1.5 font-medium">
              <Address
                address={
                  resources?.find((resource) => resource.key === key)?.address ?? (shortened(key) || service.name)
                }
              />
            </h4>
            <DiffTable limit={ROWS_AT_FIRST} sides={sides} rows={changes.map(rowOf)} />
          </div>
        ))
      }
    </Capped>
  );
}

/** Stands in for an address. An Azure id runs to several lines, and only its end tells one resource from another. */
function shortened(key: string): string {
  const segments = key.split('/');
  return segments.length > 4 ? `…/${segments.slice(-2).join('/')}` : key;
}

function rowOf({ path, from, to, neededBecause }: Change): DiffRow {
  const details = neededBecause && (
    <>
      <Badge tone="accent">
        <Link2 />
        Comes along
      </Badge>
      <span className="wrap-anywhere min-w-0">because {neededBecause}</span>
    </>
  );
  return { path: path.length > 0 ? path : ['(all of it)'], before: from, after: to, details };
}
