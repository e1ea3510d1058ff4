import type { ReactNode } from 'react';
import type { Standby } from '../../../core/episode/hold.ts';
import { Ago } from '../../components/ago.tsx';
import { Reason } from '../../components/reason.tsx';

/** With nothing `set`, it comes from the configuration. */
export function StandbyTerms({ set }: { set: Standby | undefined }): ReactNode {
  if (!set) {
    return (
      <>
        Listed under <code className="text-xs">standby</code> in the configuration, and can only be changed there.
      </>
    );
  }
  return (
    <>
      Made standby by <span className="font-medium">{set.by}</span> <Ago at={set.at} />: <Reason text={set.reason} />
    </>
  );
}
