import { Download, GitPullRequest, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CodeView } from '../../../../api/code.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { count } from '../../../../core/text/words.ts';
import { Button } from '../../../components/button.tsx';
import { Callout, ErrorCallout } from '../../../components/callout.tsx';
import { CodeBlock } from '../../../components/code-block.tsx';
import { FilePatch } from '../../../components/diff/file-patch.tsx';
import { Writing } from '../../../components/listing.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../../components/modal.tsx';
import { RequestForm } from '../../../components/pull-request/request-form.tsx';
import { useCode } from '../../../lib/code-queries.ts';
import { toKeep } from '../../../lib/pull-requests.ts';
import { saveFile } from '../../../lib/save-file.ts';
import { useWhyForbidden } from '../../../lib/use-why-forbidden.ts';
import { keepCommand } from './keep-command.ts';
import { SnippetSection } from './snippet-section.tsx';

const NO_HOST =
  'A pull request needs a repository on GitHub, GitLab or Gitea, and a pull_request_token for it in the configuration.';

interface Props {
  report: ServiceReport;
  subjects?: string[];
  onClose(): void;
}

export function KeepLiveDialog({ report, subjects: wanted, onClose }: Props): ReactNode {
  // A scan may add to the change while it is being read.
  const [subjects] = useState(wanted);
  const [stage, setStage] = useState<'code' | 'request' | 'back'>('code');
  const { data, error, isPending } = useCode(report, subjects);
  const forbidden = useWhyForbidden(report);
  const { patch, repository } = data ?? {};
  const whyNoRequest = forbidden ?? (repository?.noun ? undefined : NO_HOST);
  if (stage === 'request') {
    return (
      <Modal>
        <RequestForm wish={toKeep(report, { subjects })} onBack={() => setStage('back')} onClose={onClose} />
      </Modal>
    );
  }
  return (
    <Modal>
      <ModalHeader title="Keep the live value">
        {patch
          ? `This patch brings ${repository?.name} into line with what is live.`
          : 'Merge these changes into your code, then check the plan and apply it.'}{' '}
        Nothing here changes the CDN.
      </ModalHeader>
      <ModalBody>
        <ErrorCallout title="The code could not be written" error={error} />
        {isPending && <Writing />}
        {data && <Code view={data} command={keepCommand(report, subjects)} />}
      </ModalBody>
      <ModalFooter fields={patch && whyNoRequest && <p className="text-muted text-xs sm:text-right">{whyNoRequest}</p>}>
        <DismissButton onDismiss={onClose}>Close</DismissButton>
        {patch && (
          <>
            <Button
              title="A file for git apply"
              onClick={() => saveFile(`keep-${report.name}.patch`, new Blob([patch.download], { type: 'text/x-diff' }))}
            >
              <Download />
              Download
            </Button>
            <Button
              variant="primary"
              autoFocus={stage === 'back'}
              disabledBecause={whyNoRequest}
              onClick={() => setStage('request')}
            >
              <GitPullRequest />
              Open {repository?.noun ?? 'pull request'}…
            </Button>
          </>
        )}
      </ModalFooter>
    </Modal>
  );
}

function Code({
  view: { repository, patch, snippets, notes },
  command,
}: {
  view: CodeView;
  command: string;
}): ReactNode {
  const byHand = new Set(snippets.flatMap(({ reasons }) => reasons.flatMap(({ subjects }) => subjects)));
  const lacksCode = !repository && snippets.some(({ language }) => language === 'hcl');
  return (
    <>
      {notes.map((note) => (
        <Callout key={note} tone="neutral" icon={Info}>
          <p className="wrap-anywhere">{note}</p>
        </Callout>
      ))}
      {!patch && snippets.length + notes.length === 0 && (
        <p className="py-6 text-center text-muted">There is no difference to keep.</p>
      )}
      {patch && (
        <section aria-label="Patch" className="space-y-3">
          {patch.files.map((file) => (
            <FilePatch key={file.path} {...file} />
          ))}
          <div>
            <p className="mb-1 text-muted">To make the same change in your working copy:</p>
            <CodeBlock code={command} />
          </div>
        </section>
      )}
      {byHand.size > 0 && (
        <p className="font-semibold not-first:border-t not-first:pt-4">
          {count(byHand.size, 'difference')} cannot be patched, and must be merged by hand
        </p>
      )}
      {snippets.map((snippet) => (
        <SnippetSection key={`${snippet.address} ${snippet.code}`} snippet={snippet} />
      ))}
      {lacksCode && (
        <p className="text-muted">
          For a patch or a pull request in place of this, name the state’s code: add{' '}
          <code className="text-xs">code</code> to its source in the configuration file.
        </p>
      )}
    </>
  );
}
