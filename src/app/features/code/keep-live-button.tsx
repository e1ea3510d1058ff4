import { Code } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceRef } from '../../../core/report.ts';
import { Button } from '../../components/button.tsx';

interface Props {
  service: ServiceRef;
  /** Every difference when absent. */
  subjects?: string[];
}

export function KeepLiveButton(_: Props): ReactNode {
  return (
    <Button disabled>
      <Code />
      Keep the live value
    </Button>
  );
}
