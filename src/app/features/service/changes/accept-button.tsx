import { type ReactNode, useState } from 'react';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { type Episode, isAcceptable } from '../../../../core/episode/episode.ts';
import { count } from '../../../../core/text/words.ts';
import { DialogButton, FormDialog } from '../../../components/form-dialog.tsx';
import { ProblemList } from '../../../components/problem-list.tsx';
import { TextField } from '../../../components/text-field.tsx';
import { useWhyForbidden } from '../../../lib/use-why-forbidden.ts';
import { useAccept } from '../api.ts';

interface Props {
  report: ServiceReport;
  /** It accepts those of them that can be, and says how many cannot. */
  episodes: readonly Episode[];
  label: string;
}

export function AcceptButton({ report, episodes, label }: Props): ReactNode {
  return (
    <DialogButton
      title="Say that this is intended, for good"
      disabledBecause={useWhyForbidden(report)}
      dialog={(close) => <AcceptDialog name={report.name} episodes={episodes} onClose={close} />}
    >
      {label}…
    </DialogButton>
  );
}

function AcceptDialog(props: { name: string; episodes: readonly Episode[]; onClose(): void }): ReactNode {
  // What turns up while the dialog is open has not been looked at.
  const [episodes] = useState(props.episodes);
  const [reason, setReason] = useState('');
  const accepted = episodes.filter(isAcceptable);
  const left = episodes.length - accepted.length;
  return (
    <FormDialog
      title={`Accept ${accepted.length > 1 ? 'these' : 'this'} as intended?`}
      subject={props.name}
      action="Accept"
      request={reason.trim() ? { reason, episodes: accepted.map(({ id }) => id) } : undefined}
      write={useAccept()}
      onClose={props.onClose}
    >
      <ProblemList label="What is accepted" episodes={accepted} />
      <p>
        Driftline stops reporting what is accepted, and offering its repair. Nothing changes on the CDN or in state.
        {left > 0 && ` This leaves out ${count(left, 'problem')} that only a repair or a change to the code can end.`}
      </p>
      <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
