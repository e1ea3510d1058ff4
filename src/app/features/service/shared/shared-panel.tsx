import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { SharedView } from '../../../../api/belonging.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { serviceKey } from '../../../../core/diff/keys.ts';
import { CappedList } from '../../../components/capped.tsx';
import { Panel } from '../../../components/panel.tsx';
import { Verdict } from '../../../components/verdict.tsx';
import { HEALTH } from '../../../lib/status.ts';

interface Props {
  view: ServiceView;
  /** Each name leads to its timeline, over the same range. */
  isOnTimeline?: boolean;
}

/** What protects or feeds the service, a line each. */
export function SharedPanel({ view: { shared }, isOnTimeline }: Props): ReactNode {
  if (shared.length === 0) return null;
  return (
    <Panel title="Shared resources" summary={isOnTimeline ? 'Each has its own timeline' : 'What protects or feeds it'}>
      <CappedList items={shared} limit={8}>
        {(one) => <SharedRow key={serviceKey(one)} shared={one} isOnTimeline={isOnTimeline} />}
      </CappedList>
    </Panel>
  );
}

function SharedRow({ shared, isOnTimeline }: Pick<Props, 'isOnTimeline'> & { shared: SharedView }): ReactNode {
  const { provider, id, name, kind, verdicts, summary, change, unknownReason, isAwaited } = shared;
  const detail = summary ? `${change?.isHeld ? 'Held: ' : ''}${summary}` : unknownReason;
  return (
    <li className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-x-3 px-4 py-2 lg:grid-cols-[5.5rem_minmax(0,2fr)_minmax(0,3fr)]">
      <span className="self-start text-xs/5">
        <Verdict look={HEALTH[verdicts.health]} />
      </span>
      <span className="wrap-anywhere">
        {isAwaited ? (
          name
        ) : (
          <Link
            to="/services/$provider/$id"
            params={{ provider, id }}
            search={({ hours, from, to }) => ({ hours, from, to, view: isOnTimeline ? 'timeline' : undefined })}
            className="link font-medium"
          >
            {name}
          </Link>
        )}{' '}
        <span className="text-muted">{kind}</span>
      </span>
      {detail && <span className="wrap-anywhere line-clamp-2 max-lg:col-start-2">{detail}</span>}
    </li>
  );
}
