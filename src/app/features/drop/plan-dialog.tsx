import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { ReviewReceipt } from '../../../api/review.ts';
import { Button } from '../../components/button.tsx';
import { DismissButton, Modal, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { type Choice, changePurpose } from '../../lib/chosen-file.ts';
import { isTooLarge, UploadBody } from './upload-body.tsx';
import { useUpload } from './use-upload.ts';

export function PlanDialog({ choice, onClose }: { choice: Choice; onClose(): void }): ReactNode {
  const { file } = choice;
  const upload = useUpload(file, '/reviews', ReviewReceipt);
  const navigate = useNavigate();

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
      <UploadBody choice={choice} upload={upload}>
        <p className="text-muted">
          A review shows what this plan would break if it were applied, going by the states and the latest scans.
          Everyone with access here can open it.
        </p>
        {choice.mayBeState && !isSending && (
          <p className="text-muted">
            To watch its services instead,{' '}
            <button type="button" className="link" onClick={() => changePurpose(choice, 'state')}>
              add it as a state
            </button>
            .
          </p>
        )}
      </UploadBody>
      <ModalFooter>
        <DismissButton onDismiss={onClose}>Cancel</DismissButton>
        <Button
          autoFocus
          variant="primary"
          disabled={isTooLarge(file) || isSending}
          onClick={() => upload.send({ name: file.name })}
        >
          {isSending && <Spinner />}
          {upload.error ? 'Try again' : 'Review plan'}
        </Button>
      </ModalFooter>
    </Modal>
  );
}
