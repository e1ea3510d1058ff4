import { useNavigate } from '@tanstack/react-router';
import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcesView, StateView } from '../../../api/sources.ts';
import { isPlanFormat } from '../../../core/review/plan.ts';
import { count } from '../../../core/text/words.ts';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { DismissButton, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { Warnings } from '../../components/warnings.tsx';

interface Props {
  name: string;
  sources: SourcesView;
  onReview(): void;
  onClose(): void;
}

export function DropResult({ name, sources: { sources }, onReview, onClose }: Props): ReactNode {
  const navigate = useNavigate();
  const state = sources
    .filter(({ type }) => type === 'push')
    .flatMap(({ states }) => states)
    .find((candidate) => candidate.name === name);
  const hasServices = state !== undefined && !state.fault && state.supportedCount > 0;
  const show = (): void => {
    onClose();
    void navigate(hasServices ? { to: '/', search: { q: name } } : { to: '/sources' });
  };
  return (
    <>
      <ModalHeader title="State added">
        <code className="wrap-anywhere text-xs">{name}</code>
      </ModalHeader>
      <ModalBody>
        {state && <Outcome state={state} />}
        {state && <Warnings warnings={state.warnings} />}
        <p className="text-muted">It is a copy, and does not follow later applies. Drop a newer file to replace it.</p>
      </ModalBody>
      <ModalFooter>
        <DismissButton autoFocus onDismiss={onClose}>
          Close
        </DismissButton>
        {state && isPlanFormat(state.format) && <Button onClick={onReview}>Review this plan</Button>}
        <Button variant="primary" onClick={show}>
          {hasServices ? 'Show its services' : 'Show in Sources'}
        </Button>
      </ModalFooter>
    </>
  );
}

function Outcome({ state: { fault, supportedCount, unsupportedCount } }: { state: StateView }): ReactNode {
  if (fault) {
    return (
      <Callout role="status" tone="warning" icon={TriangleAlert} title="It is not being compared">
        {fault}
      </Callout>
    );
  }
  const isUseful = supportedCount > 0;
  return (
    <Callout
      role="status"
      tone={isUseful ? 'accent' : 'neutral'}
      icon={isUseful ? CircleCheck : Info}
      title={isUseful ? `Found ${count(supportedCount, 'supported resource')}` : 'Found nothing to compare'}
    >
      {unsupportedCount > 0 && `It holds ${count(unsupportedCount, 'resource')} that Driftline does not support.`}
    </Callout>
  );
}
