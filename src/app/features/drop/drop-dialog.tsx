import { CircleX, Info, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SourcesView } from '../../../api/sources.ts';
import { MAX_STATE_BYTES } from '../../../core/limits.ts';
import { count } from '../../../core/words.ts';
import { Button } from '../../components/button.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { DROP_TERMS } from '../../components/drop-zone.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { TextField } from '../../components/text-field.tsx';
import { isRefusal } from '../../lib/api.ts';
import type { Choice } from '../../lib/chosen-file.ts';
import { formatBytes } from '../../lib/format.ts';
import { useSources } from '../../lib/queries.ts';
import { DropResult } from './drop-result.tsx';
import { UploadProgress } from './upload-progress.tsx';
import { useUpload } from './use-upload.ts';

export function DropDialog({ choice: { file, otherCount }, onClose }: { choice: Choice; onClose(): void }): ReactNode {
  const [typedName, setTypedName] = useState(file.name);
  const upload = useUpload(file, '/states', SourcesView);
  const pushed = useSources().data?.sources.filter(({ type }) => type === 'push') ?? [];

  const name = typedName.trim();
  const isTooLarge = file.size > MAX_STATE_BYTES;
  const isSending = upload.status === 'pending';
  const isReplacing = !isSending && pushed.some(({ states }) => states.some((state) => state.name === name));
  // In a URL, "." and ".." would name another route.
  const isReady = !/^\.{0,2}$/.test(name) && !isTooLarge && !isSending;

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
        <ModalHeader title="Add a state">
          <code className="wrap-anywhere text-xs">{file.name}</code> · {formatBytes(file.size)}
        </ModalHeader>
        <ModalBody>
          {otherCount > 0 && (
            <Callout tone="neutral" icon={Info}>
              States are added one at a time, so this leaves out {count(otherCount, 'other file')}.
            </Callout>
          )}
          {isTooLarge ? (
            <Callout role="alert" tone="danger" icon={CircleX} title="This file is too large">
              A state may be at most {formatBytes(MAX_STATE_BYTES)}. Nothing was sent.
            </Callout>
          ) : (
            <>
              <TextField
                label="Name"
                spellCheck={false}
                readOnly={isSending}
                value={typedName}
                onChange={setTypedName}
              />
              <p className="text-muted">{DROP_TERMS}</p>
            </>
          )}
          {isReplacing && !isTooLarge && (
            <Callout tone="warning" icon={TriangleAlert}>
              A state of this name is already here. Choose another name to keep both.
            </Callout>
          )}
          {isSending && <UploadProgress sent={upload.sentBytes} total={file.size} />}
          <ErrorCallout title={isRefusal(upload.error) ? 'This file was refused' : undefined} error={upload.error} />
        </ModalBody>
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
