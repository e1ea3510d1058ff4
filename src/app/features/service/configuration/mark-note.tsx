import type { ReactNode } from 'react';
import type { Mark } from '../../../../core/served/resources.ts';
import { isGroup, readableText } from '../../../../core/value/value.ts';
import { Badge } from '../../../components/badge.tsx';
import { FoldedValue } from '../../../components/diff/contents.tsx';
import { VERBS } from '../../../components/diff/rows.ts';
import { driftSides } from '../../../components/diff/sides.ts';
import { TextDiff } from '../../../components/diff/text-diff.tsx';
import { needsLines } from '../../../components/diff/texts.ts';
import { ValueView } from '../../../components/diff/value-view.tsx';
import { Term } from '../../../components/term.tsx';
import type { Tone } from '../../../lib/status.ts';
import { isMember, type TreeNode } from './tree.ts';

const STANDINGS: Record<Mark['standing'], { tone: Tone; label?: ReactNode; about?: string }> = {
  drift: { tone: 'warning' },
  held: { tone: 'neutral', label: <Term name="hold">Held</Term> },
  unapplied: { tone: 'caution', label: 'Never applied', about: 'An apply did not finish.' },
  absorbed: { tone: 'warning', label: <Term name="absorbed" /> },
  aheadOfState: { tone: 'accent', label: <Term name="aheadOfState" /> },
  ignored: { tone: 'neutral', label: 'Ignored' },
  cosmetic: { tone: 'neutral', label: 'No effect on traffic' },
};

export function toneOf({ standing }: Mark): Tone {
  return STANDINGS[standing].tone;
}

/** How a place differs, and what state has there. */
export function MarkNote({ mark, node }: { mark: Mark; node: TreeNode }): ReactNode {
  const { tone, label = VERBS[mark.difference.kind], about = mark.reason } = STANDINGS[mark.standing];
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {about && <span className="min-w-0 text-muted">{about}</span>}
      <InState mark={mark} node={node} />
    </>
  );
}

function InState({ mark: { path, standing, difference }, node }: { mark: Mark; node: TreeNode }): ReactNode {
  const { kind, state, live } = difference;
  const side = standing === 'absorbed' ? 'Earlier state' : 'State';
  if (kind === 'moved') return <span className="text-muted">{`${side}: ${state}, now ${live}`}</span>;
  if (state === undefined) return <span className="text-muted">{side} does not have it</span>;
  if (path.length === 0 || isMember(node) || state === node.name)
    return <span className="text-muted">{side} has it</span>;
  const [before, after] = [readableText(state), readableText(node.value)];
  if (before !== undefined && after !== undefined && needsLines(before, after))
    return (
      <div className="@container min-w-0 basis-full py-1">
        <TextDiff before={before} after={after} sides={driftSides(side)} />
      </div>
    );
  return (
    <div className="flex min-w-0 gap-1.5 text-xs/5">
      <span className="shrink-0 text-muted">{side}:</span>
      <div className="wrap-anywhere min-w-0 whitespace-pre-wrap font-mono">
        {isGroup(state) ? <FoldedValue value={state} name="Show" /> : <ValueView value={state} />}
      </div>
    </div>
  );
}
