import { Code } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { Button } from '../../components/button.tsx';
import { KeepLiveDialog } from './keep-live-dialog.tsx';

interface Props {
  service: ServiceRef;
  /** Every difference when absent. */
  subjects?: string[];
}

/** It changes nothing, so it needs neither a role nor a connection that may repair. */
export function KeepLiveButton({ service, subjects }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" disabled={subjects?.length === 0} onClick={() => setIsOpen(true)}>
        <Code />
        Keep the live value
      </Button>
      {isOpen && <KeepLiveDialog service={service} subjects={subjects} onClose={() => setIsOpen(false)} />}
    </>
  );
}
