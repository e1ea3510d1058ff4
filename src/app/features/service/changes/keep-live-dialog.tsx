import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Snippet } from '../../../../api/code.ts';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import { Address } from '../../../components/address.tsx';
import { Callout, ErrorCallout } from '../../../components/callout.tsx';
import { Listing, Writing } from '../../../components/listing.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../../components/modal.tsx';
import { useCode } from '../../../lib/code-queries.ts';

interface Props {
  service: ServiceRef;
  subjects?: string[];
  onClose(): void;
}

const LANGUAGES = { hcl: 'HCL', typescript: 'TypeScript' };

export function KeepLiveDialog({ service, subjects, onClose }: Props): ReactNode {
  const { data, error, isPending } = useCode(service, subjects);
  return (
    <Modal>
      <ModalHeader title="Keep the live value">
        Merge these changes into your code, then check the plan and apply it. Nothing here changes the CDN.
      </ModalHeader>
      <ModalBody>
        <ErrorCallout title="The code could not be written" error={error} />
        {isPending && <Writing />}
        {data?.notes.map((note) => (
          <Callout key={note} tone="neutral" icon={Info}>
            <p className="wrap-anywhere">{note}</p>
          </Callout>
        ))}
        {data?.snippets.length === 0 && <p className="py-6 text-center text-muted">There is no difference to keep.</p>}
        {data?.snippets.map((snippet) => (
          <ResourceCode key={`${snippet.address} ${snippet.code}`} snippet={snippet} />
        ))}
      </ModalBody>
      <ModalFooter>
        <DismissButton onDismiss={onClose}>Close</DismissButton>
      </ModalFooter>
    </Modal>
  );
}

function ResourceCode({ snippet }: { snippet: Snippet }): ReactNode {
  const { address, language, place, warnings, code, declarations } = snippet;
  return (
    <section aria-label={address} className="space-y-2.5">
      <div>
        <h3 className="font-semibold">
          <Address address={address} />
        </h3>
        <p className="wrap-anywhere text-muted">{place.join(' · ')}</p>
      </div>
      {warnings.length > 0 && (
        <Callout tone="warning" icon={TriangleAlert}>
          {warnings.map((warning) => (
            <p key={warning} className="not-first:mt-1">
              {warning}
            </p>
          ))}
        </Callout>
      )}
      <Listing title={LANGUAGES[language]} code={code} />
      {declarations && (
        <>
          <Listing title="Secrets" code={declarations} />
          <p className="text-muted">Driftline does not keep secret values. Set each of these to the live one.</p>
        </>
      )}
    </section>
  );
}
