import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResourceChange } from '../../../core/episode/event.ts';
import { Address } from '../address.tsx';
import { Capped } from '../capped.tsx';
import { DiffTable } from './diff-table.tsx';
import { rowOf, VERBS } from './rows.ts';
import type { Sides } from './sides.ts';

/** What changed from one time or version to another, resource by resource. */
export function Changes({ changes, sides }: { changes: readonly ResourceChange[]; sides: Sides }): ReactNode {
  return (
    <Capped items={changes} limit={20}>
      {(shown) =>
        shown.map(({ resource, address, container, differences }) => (
          <div key={resource} className="not-first-of-type:border-t">
            <h4 className="flex gap-2 border-b px-4 py-2 font-medium">
              <Braces className="mt-0.75 size-3.5 text-muted" />
              <Address address={address} />
              {container && <span className="wrap-anywhere font-normal text-muted">{container}</span>}
            </h4>
            <DiffTable
              sides={sides}
              rows={differences.map((difference) => ({ ...rowOf(difference), details: VERBS[difference.kind] }))}
            />
          </div>
        ))
      }
    </Capped>
  );
}
