import { KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FleetOverview, Obstacle } from '../../../api/fleet.ts';
import type { Unconnected } from '../../../api/views.ts';
import { count } from '../../../core/text/words.ts';
import { Badge } from '../../components/badge.tsx';
import { ButtonLink } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { Capped } from '../../components/capped.tsx';
import { Credentials } from './credentials.tsx';

export function Faults({ obstacles, unconnected }: Pick<FleetOverview, 'obstacles' | 'unconnected'>): ReactNode {
  if (obstacles.length === 0) return null;
  return (
    <section aria-label="Faults" className="space-y-2">
      <Capped items={obstacles} limit={3}>
        {(shown) =>
          shown.map((obstacle) => (
            <Fault
              key={titleOf(obstacle) + obstacle.message}
              obstacle={obstacle}
              connection={unconnected.find(({ name }) => obstacle.scope === 'connection' && obstacle.name === name)}
            />
          ))
        }
      </Capped>
    </section>
  );
}

/** `connection` is present when it is only that credentials have yet to be given. */
function Fault({ obstacle, connection }: { obstacle: Obstacle; connection?: Unconnected }): ReactNode {
  return (
    <Callout
      tone="warning"
      icon={connection ? KeyRound : TriangleAlert}
      title={connection ? `Give credentials for ${connection.name}, then restart Driftline` : titleOf(obstacle)}
      action={
        <div className="flex items-center gap-3 max-sm:pl-6.5">
          {obstacle.services > 0 && <Badge>{count(obstacle.services, 'service')} affected</Badge>}
          <ButtonLink to="/sources">Open Sources</ButtonLink>
        </div>
      }
    >
      {connection ? <Credentials connection={connection} /> : obstacle.message}
    </Callout>
  );
}

function titleOf({ scope, name }: Obstacle): string {
  if (!scope) return 'Some services could not be checked';
  return scope === 'state' ? `State ${name} cannot be used` : `${name} could not be read`;
}
