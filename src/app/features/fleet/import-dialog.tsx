import { type ReactNode, useState } from 'react';
import { serviceKey } from '../../../core/diff/keys.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Listing, Writing } from '../../components/listing.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { useImports } from '../../lib/code-queries.ts';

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
  const imports = data?.imports ?? [];
  const tools = TOOLS.filter(({ value }) => imports.some((one) => one[value]));
  const tool = tools.find(({ value }) => value === chosen) ?? tools[0];
  const shown = imports.flatMap((one) => {
    const code = tool && one[tool.value];
    return code ? [{ ...one, code }] : [];
  });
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
        {shown.map(({ code, ...one }) => (
          <div key={serviceKey(one) + code}>
            <Listing title={one.name} code={code} />
            {one.note && <p className="wrap-anywhere mt-1 text-muted text-xs">{one.note}</p>}
          </div>
        ))}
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
