import { useNavigate } from '@tanstack/react-router';
import { CircleX, Info } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { ReviewReceipt } from '../../../api/review.ts';
import { MAX_STATE_BYTES } from '../../../core/limits.ts';
import { count } from '../../../core/words.ts';
import { Button } from '../../components/button.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { isRefusal } from '../../lib/api.ts';
import type { Choice } from '../../lib/chosen-file.ts';
import { formatBytes } from '../../lib/format.ts';
import { UploadProgress } from './upload-progress.tsx';
import { useUpload } from './use-upload.ts';

export function PlanDialog({ choice: { file, otherCount }, onClose }: { choice: Choice; onClose(): void }): ReactNode {
  const upload = useUpload(file, '/reviews', ReviewReceipt);
  const navigate = useNavigate();
  const isTooLarge = file.size > MAX_STATE_BYTES;
  const isSending = upload.status === 'pending';
  const review = upload.answer?.id;
  const show = useEffectEvent((id: string) => {
    onClose();
    void navigate({ to: '/review/$review', params: { review: id } });
  });
  useEffect(() => {
    if (review) show(review);
  }, [review]);
  return (
    <Modal isNarrow>
      <ModalHeader title="Review a plan">
        <code className="wrap-anywhere text-xs">{file.name}</code> · {formatBytes(file.size)}
      </ModalHeader>
      <ModalBody>
        {otherCount > 0 && (
          <Callout tone="neutral" icon={Info}>
            Plans are reviewed one at a time, so this leaves out {count(otherCount, 'other file')}.
          </Callout>
        )}
        {isTooLarge ? (
          <Callout role="alert" tone="danger" icon={CircleX} title="This file is too large">
            A plan may be at most {formatBytes(MAX_STATE_BYTES)}. Nothing was sent.
          </Callout>
        ) : (
          <p className="text-muted">
            It is judged against the states and the latest scans. Everyone with access here can open the review.
          </p>
        )}
        {isSending && <UploadProgress sent={upload.sentBytes} total={file.size} />}
        <ErrorCallout title={isRefusal(upload.error) ? 'This file was refused' : undefined} error={upload.error} />
      </ModalBody>
      <ModalFooter>
        <DismissButton onDismiss={onClose}>Cancel</DismissButton>
        <Button variant="primary" disabled={isTooLarge || isSending} onClick={() => upload.send(file.name)}>
          {isSending && <Spinner />}
          {upload.error ? 'Try again' : 'Review plan'}
        </Button>
      </ModalFooter>
    </Modal>
  );
}
