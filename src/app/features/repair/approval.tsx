import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { hasRole } from '../../../core/access.ts';
import { isUnstarted, type Repair } from '../../../core/repair/repair.ts';
import { Callout } from '../../components/callout.tsx';
import { Checkbox } from '../../components/checkbox.tsx';
import { useSession } from '../../lib/queries.ts';

/** What the confirming button does about a second person. */
export type Part = 'none' | 'ask' | 'wait' | 'approve' | 'override';

interface Approval {
  part: Part;
  notice: ReactNode;
}

export function useApproval(repair: Repair): Approval {
  const { status, needsApproval, request } = repair;
  const identity = useSession().data?.identity;
  const [isOverriding, setOverriding] = useState(false);
  if (!needsApproval || !isUnstarted(repair)) return { part: 'none', notice: null };

  // What a token asked for has no person behind it until one asks for it too.
  const [asker, reader] = [request?.person, identity?.person];
  const isFirst = status === 'prepared' || (asker === undefined && reader !== undefined);
  const usual = isFirst ? 'ask' : reader !== undefined && reader !== asker ? 'approve' : 'wait';
  const mayOverride = usual !== 'approve' && identity !== undefined && hasRole(identity, 'admin');
  const notice = (
    <Callout role="status" tone={isOverriding ? 'warning' : 'accent'} icon={Users} title={WORDS[usual].title}>
      <p>{WORDS[usual].meaning}</p>
      {mayOverride && (
        // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input.
        <label className="mt-1.5 flex w-fit items-center gap-2 font-medium">
          <Checkbox checked={isOverriding} onChange={setOverriding} />
          Go ahead without an approval, and tell every channel
        </label>
      )}
    </Callout>
  );
  return { part: mayOverride && isOverriding ? 'override' : usual, notice };
}

const WORDS = {
  ask: {
    title: 'This needs a second person',
    meaning: 'Nothing is written until another operator approves these steps.',
  },
  wait: {
    title: 'Waiting for a second person',
    meaning:
      'It runs when they approve, even if you close this. If the service or its state changes first, it has to be asked for again.',
  },
  approve: {
    title: 'You are the second person',
    meaning: 'Approving runs exactly these steps now, unless the service or its state has changed.',
  },
};

export const PART_LABELS: Partial<Record<Part, string>> = {
  ask: 'Ask for approval',
  wait: 'Waiting for approval',
  approve: 'Approve and run',
};
