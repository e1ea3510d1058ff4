import { KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { ButtonLink } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { Capped } from '../../components/capped.tsx';
import type { Fleet } from '../../lib/queries.ts';
import { causesOf } from './causes.ts';
import { Credentials } from './credentials.tsx';

export function Faults({ fleet }: { fleet: Fleet }): ReactNode {
  const causes = causesOf(fleet);
  if (causes.length === 0) return null;
  return (
    <section aria-label="Faults" className="space-y-2">
      <Capped items={causes} limit={3}>
        {(shown) =>
          shown.map(({ title, message, reasons, connection }) => (
            <Callout
              key={title + message}
              tone="warning"
              icon={connection ? KeyRound : TriangleAlert}
              title={connection ? `Give credentials for ${connection.name}, then restart Driftline` : title}
              action={
                <div className="flex items-center gap-3 max-sm:pl-6.5">
                  {fleet.isWhole && reasons.length > 0 && <Badge>{count(reasons.length, 'service')} affected</Badge>}
                  <ButtonLink to="/sources">Open Sources</ButtonLink>
                </div>
              }
            >
              {connection ? <Credentials connection={connection} /> : message}
            </Callout>
          ))
        }
      </Capped>
    </section>
  );
}
