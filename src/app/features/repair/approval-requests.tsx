import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { Capped } from '../../components/capped.tsx';
import { useFleet } from '../../lib/queries.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';

/** On every screen, since whoever asked is waiting. */
export function ApprovalRequests(): ReactNode {
  const approvals = useFleet().data?.approvals ?? [];
  const launcher = useRepairLauncher();
  if (approvals.length === 0) return null;
  return (
    <section aria-label="Approvals" className="mb-5 space-y-2">
      <Capped items={approvals} limit={3}>
        {(shown) =>
          shown.map(({ repair, title, by, at }) => (
            <Callout
              key={repair}
              tone="accent"
              icon={Users}
              title={title}
              action={<Button onClick={() => launcher.open(repair)}>Open request</Button>}
            >
              <p className="wrap-anywhere text-muted">
                {by} asked for approval <Ago at={at} />
              </p>
            </Callout>
          ))
        }
      </Capped>
    </section>
  );
}
