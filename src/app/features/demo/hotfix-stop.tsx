import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { HotfixView } from '../../../api/demo.ts';
import { ErrorCallout } from '../../components/callout.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { useRepositoryAction } from './api.ts';
import { NextStepButton } from './next-step.tsx';
import { Part } from './parts.tsx';

const LATER_STAGES = {
  open: { heading: 'Now be the reviewer', text: 'The request is open, and the difference is held while it waits.' },
  merged: { heading: 'Now be the pipeline', text: 'The code has the new weight. State follows with the next apply.' },
  applied: { heading: 'You kept it', text: 'Code, state and the CDN agree, and the CDN was never touched.' },
  gone: { heading: 'It is closed', text: 'It ended without a pull request. Reset the demo to try again.' },
};

export function HotfixStop({ hotfix: { service, stage, request } }: { hotfix: HotfixView }): ReactNode {
  const isThere = useParams({ strict: false }).id === service.id;
  const write = useRepositoryAction();
  return (
    <>
      <Part heading="A hotfix that should stay">
        The search clusters were overloaded, so Priya gave the canary more of the traffic in Fastly’s console. It
        worked.
      </Part>
      <Part
        heading={
          <>
            Why <code>terraform apply</code> would undo it
          </>
        }
      >
        Until it is kept, the code has the old weight, in a file of variables that a module turns into backends.
      </Part>
      {stage === 'drifted' ? (
        <Part heading="What to press">
          <ServiceLink className="underline" service={service}>
            {isThere ? `On ${service.name}` : `Open ${service.name}`}
          </ServiceLink>
          {isThere ? ' below, ' : ' and '}
          press <strong className="font-semibold text-ink">Keep in code</strong>, read the patch, and open a pull
          request.
        </Part>
      ) : (
        <div className="space-y-2">
          <Part heading={LATER_STAGES[stage].heading}>{LATER_STAGES[stage].text}</Part>
          {request !== undefined && stage !== 'gone' && (
            <NextStepButton request={request} status={stage} write={write} variant="primary" />
          )}
          <ErrorCallout error={write.error} />
        </div>
      )}
    </>
  );
}
