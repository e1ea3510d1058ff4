import type { ReactNode } from 'react';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { DialogButton } from '../../../components/form-dialog.tsx';
import { KeepLiveDialog } from './keep-live-dialog.tsx';

interface Props {
  report: ServiceReport;
  /** Every difference when absent. */
  subjects?: string[];
  label: string;
}

/** Reading the code needs neither a role nor a connection that may repair. */
export function KeepLiveButton({ report, subjects, label }: Props): ReactNode {
  return (
    <DialogButton
      title="Get the code that keeps the live values"
      dialog={(close) => <KeepLiveDialog report={report} subjects={subjects} onClose={close} />}
    >
      {label} in code…
    </DialogButton>
  );
}
