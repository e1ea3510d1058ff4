import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FallbackGroup, groupFallbacks, type Snippet } from '../../../../api/code.ts';
import { formatPath } from '../../../../core/diff/difference.ts';
import { Address } from '../../../components/address.tsx';
import { Callout } from '../../../components/callout.tsx';
import { Capped } from '../../../components/capped.tsx';
import { CodeLink } from '../../../components/host-link.tsx';
import { Listing } from '../../../components/listing.tsx';
import { Prose } from '../../../components/prose.tsx';

const LANGUAGES = { hcl: 'HCL', typescript: 'TypeScript' };

/** What to merge by hand into one resource, and why no patch does it. */
export function SnippetSection({ snippet }: { snippet: Snippet }): ReactNode {
  const { address, language, place, warnings, code, declarations, reasons } = snippet;
  return (
    <section aria-label={address} className="space-y-2.5">
      <div>
        <h3 className="font-semibold">
          <Address address={address} />
        </h3>
        <p className="wrap-anywhere text-muted">{place.join(' · ')}</p>
      </div>
      {groupFallbacks(reasons).map((group) => (
        <WhyNoPatch key={`${group.reason} ${group.instances}`} {...group} />
      ))}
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

function WhyNoPatch({ reason, fields, instances = [] }: FallbackGroup): ReactNode {
  return (
    <div className="wrap-anywhere border-l-2 pl-3">
      <p>
        <Prose text={reason} />
      </p>
      <Capped items={fields} limit={10}>
        {(shown) => (
          <ul>
            {shown.map(({ subject, path, location }) => (
              <li key={subject}>
                <code className="text-xs">{formatPath(path)}</code> <CodeLink location={location} />
              </li>
            ))}
          </ul>
        )}
      </Capped>
      {instances.length > 0 && (
        <>
          <p className="text-muted">A change there would also reach:</p>
          <Capped items={instances} limit={5}>
            {(shown) => (
              <ul>
                {shown.map((address) => (
                  <li key={address}>
                    <Address address={address} />
                  </li>
                ))}
              </ul>
            )}
          </Capped>
        </>
      )}
    </div>
  );
}
