import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SourcesView } from '../../../api/sources.ts';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { DROP_TERMS } from '../../components/drop-zone.tsx';
import { DismissButton, Modal, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { TextField } from '../../components/text-field.tsx';
import type { Choice } from '../../lib/chosen-file.ts';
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
  // In a URL, "." and ".." would name another route.
  const isReady = !/^\.{0,2}$/.test(name) && !isTooLarge(file) && !isSending;

  if (upload.answer) {
    return (
      <Modal isNarrow>
        <DropResult name={name} sources={upload.answer} onClose={onClose} />
      </Modal>
    );
  }
  return (
    <Modal isNarrow>
      <form
        className="contents"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) upload.send(name);
        }}
      >
        <UploadBody choice={choice} upload={upload}>
          <TextField label="Name" spellCheck={false} readOnly={isSending} value={typedName} onChange={setTypedName} />
          <p className="text-muted">{DROP_TERMS}</p>
          {isReplacing && (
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
          <Button type="submit" variant="primary" disabled={!isReady}>
            {isSending && <Spinner />}
            {isReplacing ? 'Replace state' : upload.error ? 'Try again' : 'Add state'}
          </Button>
        </ModalFooter>
      </form>
    </Modal>
  );
}
