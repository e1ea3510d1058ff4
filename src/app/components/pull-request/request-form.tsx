import { Info, Lock, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RequestPreview } from '../../../api/pull-requests.ts';
import { type FollowedRequest, nameOfRequest } from '../../../core/code/request.ts';
import { capitalised } from '../../../core/text/words.ts';
import { useOpenRequest, usePreview, type Wish } from '../../lib/pull-requests.ts';
import { Button } from '../button.tsx';
import { Callout, ErrorCallout } from '../callout.tsx';
import { FilePatch } from '../diff/file-patch.tsx';
import { Writing } from '../listing.tsx';
import { DismissButton, ModalBody, ModalFooter, ModalHeader } from '../modal.tsx';
import { Prose } from '../prose.tsx';
import { Spinner } from '../status-icon.tsx';
import { TextField } from '../text-field.tsx';
import { RequestProgress } from './request-progress.tsx';

interface Props {
  wish: Wish;
  /** Draws what is left to choose, such as an import's state. */
  choices?(preview: RequestPreview | undefined): ReactNode;
  onBack(): void;
  onClose(): void;
}

/** The confirmation of a pull request, and then its outcome. It takes the place of a modal's contents. */
export function RequestForm({ wish, choices, onBack, onClose }: Props): ReactNode {
  const { data: preview, error, isPending } = usePreview(wish);
  const write = useOpenRequest(wish);
  const [reason, setReason] = useState('');
  const answer = write.data;
  if (answer && answer.outcome !== 'moved') return <Opened {...answer} onClose={onClose} />;

  const noun = preview?.noun ?? 'pull request';
  const action = preview?.updates ? `Update ${nameOfRequest(preview.updates)}` : `Open ${noun}`;
  const isReady = preview !== undefined && !preview.blocker && !write.isPending;
  return (
    <form
      className="contents"
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) write.mutate({ basis: preview.basis, reason: reason.trim() || undefined });
      }}
    >
      <ModalHeader title={preview?.updates ? `${action}?` : `Open a ${noun}?`}>
        It goes on a branch of its own, for someone to review. Nothing here changes the CDN.
      </ModalHeader>
      <ModalBody>
        <ErrorCallout title={`The ${noun} could not be prepared`} error={error} />
        {choices?.(preview)}
        {isPending && <Writing />}
        {preview && !preview.blocker && <Preview preview={preview} />}
        {preview?.blocker && (
          <Callout role="status" tone="neutral" icon={Lock}>
            <p className="wrap-anywhere">
              <Prose text={preview.blocker} />
            </p>
          </Callout>
        )}
      </ModalBody>
      <ModalFooter
        fields={
          <>
            {answer && (
              <Callout role="alert" tone="warning" icon={TriangleAlert} title="Nothing was sent, because this changed">
                <p className="wrap-anywhere">
                  {answer.moved.map(({ label }) => label).join('; ')}. Read what would be sent now, and confirm again.
                </p>
              </Callout>
            )}
            <ErrorCallout error={write.error} />
            {!preview?.blocker && <TextField label="Why, for the reviewer" value={reason} onChange={setReason} />}
          </>
        }
      >
        <DismissButton autoFocus disabled={write.isPending} onDismiss={onBack}>
          Back
        </DismissButton>
        <Button type="submit" variant="primary" disabled={!isReady}>
          {write.isPending && <Spinner />}
          {action}
        </Button>
      </ModalFooter>
    </form>
  );
}

function Preview({ preview }: { preview: RequestPreview }): ReactNode {
  const { repository, branch, title, description, notes, files } = preview;
  return (
    <>
      <dl className="wrap-anywhere grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 [&>dt]:text-muted">
        <dt>Repository</dt>
        <dd>{repository}</dd>
        <dt>Branch</dt>
        <dd>
          <code className="text-xs/5">{branch}</code>
        </dd>
        <dt>Title</dt>
        <dd>{title}</dd>
      </dl>
      {notes.length > 0 && (
        <Callout tone="neutral" icon={Info}>
          {notes.map((note) => (
            <p key={note} className="wrap-anywhere not-first:mt-1">
              {note}
            </p>
          ))}
        </Callout>
      )}
      {files.map((file) => (
        <FilePatch key={file.path} {...file} />
      ))}
      <details>
        <summary className="cursor-pointer font-medium">The description that the reviewer will read</summary>
        <pre className="wrap-anywhere mt-2 whitespace-pre-wrap rounded-lg border bg-sunken px-3 py-2 text-xs/5">
          {description}
        </pre>
      </details>
    </>
  );
}

interface OpenedProps {
  outcome: 'opened' | 'updated';
  request: FollowedRequest;
  onClose(): void;
}

function Opened({ outcome, request, onClose }: OpenedProps): ReactNode {
  return (
    <>
      <ModalHeader title={`${capitalised(nameOfRequest(request))} is ${outcome === 'opened' ? 'open' : outcome}`}>
        {request.title}
      </ModalHeader>
      <ModalBody>
        <RequestProgress request={request} />
        <p role="status">
          Driftline follows it until it is applied.
          {request.hold && ' What it keeps is held meanwhile, and alerts again if it is closed without being merged.'}
        </p>
      </ModalBody>
      <ModalFooter>
        <DismissButton autoFocus onDismiss={onClose}>
          Close
        </DismissButton>
      </ModalFooter>
    </>
  );
}
