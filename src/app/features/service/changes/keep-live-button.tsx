import type { ReactNode } from 'react';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import { DialogButton } from '../../../components/form-dialog.tsx';
import { KeepLiveDialog } from './keep-live-dialog.tsx';

interface Props {
  service: ServiceRef;
  /** Every difference when absent. */
  subjects?: string[];
  label: string;
}

/** It changes nothing, so it needs neither a role nor a connection that may repair. */
export function KeepLiveButton({ service, subjects, label }: Props): ReactNode {
  return (
    <DialogButton
      title="Get the code that keeps the live values"
      dialog={(close) => <KeepLiveDialog service={service} subjects={subjects} onClose={close} />}
    >
      {label} in code…
    </DialogButton>
  );
}
