import { CircleX, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FORCE_HINT, SourcesView } from '../../../api/sources.ts';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { DROP_TERMS } from '../../components/drop-zone.tsx';
import { DismissButton, Modal, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { TextField } from '../../components/text-field.tsx';
import { type Choice, changePurpose } from '../../lib/chosen-file.ts';
import { useSources } from '../../lib/queries.ts';
import { DropResult } from './drop-result.tsx';
import { isTooLarge, UploadBody } from './upload-body.tsx';
import { useUpload } from './use-upload.ts';

export function DropDialog({ choice, onClose }: { choice: Choice; onClose(): void }): ReactNode {
  const { file } = choice;
  const [typedName, setTypedName] = useState(file.name);
  const upload = useUpload(file, '/states', SourcesView);
  const pushed = useSources().data?.sources.filter(({ type }) => type === 'push') ?? [];

  const name = typedName.trim();

  const isSending = upload.status === 'pending';
  const isReplacing = !isSending && pushed.some(({ states }) => states.some((state) => state.name === name));
  const isDoubted = upload.error?.message.includes(FORCE_HINT) === true;
  const mayForce = isDoubted && upload.sentName === name;
  const error = isDoubted ? null : upload.error;
  // In a URL, "." and ".." would name another route.
  const isReady = !/^\.{0,2}$/.test(name) && !isTooLarge(file) && !isSending;

  if (upload.answer) {
    return (
      <Modal isNarrow>
        <DropResult
          name={name}
          sources={upload.answer}
          onReview={() => changePurpose({ ...choice, mayBeState: false }, 'plan')}
          onClose={onClose}
        />
      </Modal>
    );
  }
  return (
    <Modal isNarrow>
      <form
        className="contents"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) upload.send({ name, isForced: mayForce });
        }}
      >
        <UploadBody choice={choice} upload={{ ...upload, error }}>
          <TextField label="Name" spellCheck={false} readOnly={isSending} value={typedName} onChange={setTypedName} />
          <p className="text-muted">{DROP_TERMS}</p>
          {mayForce && (
            <Callout role="alert" tone="danger" icon={CircleX} title="This file was refused">
              {upload.error?.message.replace(FORCE_HINT, 'choose Replace anyway')}
            </Callout>
          )}
          {isReplacing && !mayForce && (
            <Callout tone="warning" icon={TriangleAlert}>
              A state of this name is already here. Choose another name to keep both.
            </Callout>
          )}
        </UploadBody>
        <ModalFooter>
          {/* Once every byte has left, it is too late to cancel. */}
          <DismissButton onDismiss={onClose}>
            {isSending && upload.sentBytes >= file.size ? 'Close' : 'Cancel'}
          </DismissButton>
          <Button type="submit" variant={mayForce ? 'danger' : 'primary'} disabled={!isReady}>
            {isSending && <Spinner />}
            {mayForce ? 'Replace anyway' : isReplacing ? 'Replace state' : error ? 'Try again' : 'Add state'}
          </Button>
        </ModalFooter>
      </form>
    </Modal>
  );
}
