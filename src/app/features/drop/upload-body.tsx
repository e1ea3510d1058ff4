import { CircleX, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_STATE_BYTES } from '../../../core/limits.ts';
import { count } from '../../../core/text/words.ts';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { ModalBody, ModalHeader } from '../../components/modal.tsx';
import { ProgressBar } from '../../components/progress-bar.tsx';
import { isRefusal } from '../../lib/api.ts';
import type { Choice } from '../../lib/chosen-file.ts';
import { formatBytes } from '../../lib/format.ts';
import type { Upload } from './use-upload.ts';

const WORDS = {
  state: { title: 'Add a state', singly: 'States are added one at a time' },
  plan: { title: 'Review a plan', singly: 'Plans are reviewed one at a time' },
};

interface Props {
  choice: Choice;
  upload: Pick<Upload<unknown>, 'status' | 'sentBytes' | 'error'>;
  /** What is asked or said about a file that can be sent. */
  children: ReactNode;
}

export function isTooLarge({ size }: File): boolean {
  return size > MAX_STATE_BYTES;
}

/** A dialog's header and body for the file that is about to be sent. */
export function UploadBody({ choice: { file, otherCount, purpose }, upload, children }: Props): ReactNode {
  const { title, singly } = WORDS[purpose];
  return (
    <>
      <ModalHeader title={title}>
        <code className="wrap-anywhere text-xs">{file.name}</code> · {formatBytes(file.size)}
      </ModalHeader>
      <ModalBody>
        {otherCount > 0 && (
          <Callout tone="neutral" icon={Info}>
            {singly}, so this leaves out {count(otherCount, 'other file')}.
          </Callout>
        )}
        {isTooLarge(file) ? (
          <Callout role="alert" tone="danger" icon={CircleX} title="This file is too large">
            A {purpose} may be at most {formatBytes(MAX_STATE_BYTES)}. Nothing was sent.
          </Callout>
        ) : (
          children
        )}
        {upload.status === 'pending' && <UploadProgress sent={upload.sentBytes} total={file.size} />}
        <ErrorCallout title={isRefusal(upload.error) ? 'This file was refused' : undefined} error={upload.error} />
      </ModalBody>
    </>
  );
}

function UploadProgress({ sent, total }: { sent: number; total: number }): ReactNode {
  return (
    <div>
      <ProgressBar label="Upload" done={sent} total={total} className="h-1.5" />
      <p className="mt-1.5 text-muted text-xs tabular-nums">
        {sent >= total ? 'Reading it and masking its secrets…' : `Sent ${formatBytes(sent)} of ${formatBytes(total)}`}
      </p>
    </div>
  );
}
