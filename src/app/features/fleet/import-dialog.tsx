import { GitPullRequest } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Listing, Writing } from '../../components/listing.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { RequestProgress } from '../../components/pull-request/request-progress.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { useImports } from '../../lib/code-queries.ts';
import { useImportRequests } from '../../lib/pull-requests.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { ImportRequest } from './import-request.tsx';

const TOOLS = [
  {
    value: 'terraform',
    label: 'Terraform',
    advice: (
      <>
        Put the blocks in the root module. A plan with{' '}
        <code className="whitespace-nowrap text-xs">-generate-config-out=imported.tf</code> then writes the resources.
      </>
    ),
  },
  {
    value: 'pulumi',
    label: 'Pulumi',
    advice: 'Run each command in the stack. It prints the code to add to the program.',
  },
] as const;

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data, error, isPending } = useImports();
  const [chosen, setChosen] = useState<string>();
  const [asked, setAsked] = useState<{ object: ServiceRef; isBack?: boolean }>();
  const requests = useImportRequests().data?.requests;
  const forbidden = useWhyForbidden();
  const imports = data?.imports ?? [];
  const tools = TOOLS.filter(({ value }) => imports.some((one) => one[value]));
  const tool = tools.find(({ value }) => value === chosen) ?? tools[0];
  const shown = imports.flatMap((one) => {
    const code = tool && one[tool.value];
    return code ? [{ ...one, code }] : [];
  });
  if (asked && !asked.isBack) {
    return (
      <Modal>
        <ImportRequest object={asked.object} onBack={() => setAsked({ ...asked, isBack: true })} onClose={onClose} />
      </Modal>
    );
  }
  return (
    <Modal>
      <ModalHeader title="Import into a state">
        Bring them into a state as they are. Nothing here changes the CDN.
      </ModalHeader>
      <ModalBody>
        <ErrorCallout title="The imports could not be written" error={error} />
        {isPending && <Writing />}
        {data && !tool && <p className="py-6 text-center text-muted">The last scan found nothing to import.</p>}
        {tool && (
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
            {tools.length > 1 && (
              <Segmented<string> label="Tool" value={tool.value} options={tools} onChange={setChosen} />
            )}
            <p className="min-w-0 flex-1 basis-64 text-muted">{tool.advice}</p>
          </div>
        )}
        {shown.map(({ code, ...one }) => {
          const key = serviceKey(one);
          const request = requests?.find(({ service }) => service === key);
          const action = tool?.value === 'terraform' && (
            <Button
              aria-description={`To import ${one.name}`}
              autoFocus={asked && serviceKey(asked.object) === key}
              disabledBecause={forbidden ?? one.whyNoRequest}
              onClick={() => setAsked({ object: one })}
            >
              <GitPullRequest />
              Open pull request…
            </Button>
          );
          return (
            <div key={key + code} className="space-y-1.5">
              <Listing title={one.name} code={code} action={action} />
              {one.note && <p className="wrap-anywhere text-muted text-xs">{one.note}</p>}
              {request && <RequestProgress request={request} />}
            </div>
          );
        })}
      </ModalBody>
      <ModalFooter>
        {shown.length > 1 && (
          <CopyButton label="Copy all" text={() => shown.map(({ code }) => `${code}\n`).join('\n')}>
            Copy all
          </CopyButton>
        )}
        <DismissButton onDismiss={onClose}>Close</DismissButton>
      </ModalFooter>
    </Modal>
  );
}
