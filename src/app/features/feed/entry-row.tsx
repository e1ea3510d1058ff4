import { type ReactNode, useState } from 'react';
import type { FeedChange } from '../../../api/feed.ts';
import { ActStatus } from '../../../core/change/act-facts.ts';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { Badge } from '../../components/badge.tsx';
import { CappedList } from '../../components/capped.tsx';
import { Chevron } from '../../components/chevron.tsx';
import { Labels } from '../../components/labels.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { Term } from '../../components/term.tsx';
import { OUTCOMES } from '../../lib/episodes.ts';
import { formatClock, formatExactly } from '../../lib/format.ts';
import { useCdnLabel } from '../../lib/queries.ts';
import { REPAIR_STATUS } from '../../lib/repair-status.ts';
import { SEVERITY } from '../../lib/status.ts';
import { ChangeDetails } from './change-details.tsx';
import { deedOf, KINDS, unsignedDeedOf } from './words.ts';

type Changes = readonly [FeedChange, ...FeedChange[]];

const MOST_NAMED = 3;

export function keyOf({ service, id }: FeedChange): string {
  return `${serviceKey(service)} ${id}`;
}

/** One act, on one service or on several. A member is one service of the latter, and leaves out what they share. */
export function EntryRow({ changes, isMember }: { changes: Changes; isMember?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [newest] = changes;
  const isGroup = changes.length > 1;
  const notes = unique(changes.map(({ note }) => note));
  const [worst = newest] = changes.toSorted((a, b) =>
    worstFirst({ severity: a.severity ?? 'info' }, { severity: b.severity ?? 'info' }),
  );
  return (
    <li>
      <div data-triage className="triage-row flex gap-3 px-4 py-2.5">
        <time
          dateTime={new Date(newest.at).toISOString()}
          title={formatExactly(newest.at)}
          className="shrink-0 text-muted tabular-nums"
        >
          {formatClock(newest.at)}
        </time>
        {!isMember && <StatusIcon look={KINDS[newest.kind]} className="mt-0.5 max-sm:hidden" />}
        <div className="flex min-w-0 flex-1 gap-x-4 gap-y-1 max-sm:flex-col sm:items-start">
          <div className="wrap-anywhere min-w-0 flex-1">
            <p className="flex flex-wrap items-baseline gap-x-2">
              {isGroup ? <span className="font-semibold">{changes.length} services</span> : <Service change={newest} />}
              {!isMember && <span className="font-medium">{worst.summary}</span>}
            </p>
            <Byline changes={changes} />
            {notes.length === 1 && notes[0] && <q className="block whitespace-pre-line italic">{notes[0]}</q>}
          </div>
          <div className="flex flex-wrap items-center gap-2 sm:justify-end">
            <Statuses changes={changes} />
            <button
              type="button"
              aria-expanded={isOpen}
              className="link flex min-h-6 items-center gap-0.5 whitespace-nowrap text-xs"
              onClick={() => setOpen(!isOpen)}
            >
              <Chevron isOpen={isOpen} />
              {isGroup ? 'Services' : 'Diff'}
              <span className="sr-only"> of {isGroup ? worst.summary : newest.service.name}</span>
            </button>
          </div>
        </div>
      </div>
      {isOpen && (
        <div className="mx-2 mt-1 mb-3 overflow-clip rounded-lg border sm:mx-4">
          {isGroup ? (
            <CappedList items={changes} limit={50}>
              {(change) => <EntryRow key={keyOf(change)} changes={[change]} isMember />}
            </CappedList>
          ) : (
            <ChangeDetails change={newest} />
          )}
        </div>
      )}
    </li>
  );
}

function Service({ change: { service } }: { change: FeedChange }): ReactNode {
  if (!service.isRetired) return <ServiceLink service={service} className="font-semibold" />;
  return (
    <>
      <span className="font-semibold">{service.name}</span>
      <Badge>
        <Term name="retired" />
      </Badge>
    </>
  );
}

function Byline({ changes }: { changes: Changes }): ReactNode {
  const cdnLabel = useCdnLabel();
  const [newest] = changes;
  const { by, kind, service } = newest;
  const names = changes.slice(0, MOST_NAMED).map((change) => change.service.name);
  const others = changes.length > names.length ? ` and ${changes.length - names.length} more` : '';
  const start = formatClock(changes.at(-1)?.at ?? newest.at);
  const since = start === formatClock(newest.at) ? '' : `, starting at ${start}`;
  const deed = changes.length > 1 ? `${deedOf({ kind })} · ${names.join(', ')}${others}${since}` : deedOf(newest);
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-muted">
      <span>
        {by ? (
          <>
            <span className="text-ink">{by}</span> {deed}
          </>
        ) : (
          unsignedDeedOf(newest)
        )}{' '}
        · {cdnLabel(service.provider)}
        {changes.length === 1 && newest.shared && ` · ${reachOf(newest.shared)}`}
      </span>
      <Labels labels={unique(changes.flatMap((change) => change.service.labels))} />
    </p>
  );
}

/** Such as "WAF policy of api, blog, shop and 37 more". */
function reachOf({ kind, count, names }: NonNullable<FeedChange['shared']>): string {
  if (count === 0) return kind;
  return `${kind} of ${names.join(', ')}${count > names.length ? ` and ${count - names.length} more` : ''}`;
}

/** What has become of it, and on how many services where they differ. */
function Statuses({ changes }: { changes: Changes }): ReactNode {
  const [{ repair }] = changes;
  if (repair && repair.status !== 'succeeded') {
    const { tone, label } = REPAIR_STATUS[repair.status];
    return <Badge tone={tone}>{label}</Badge>;
  }
  return ActStatus.options.map((status) => {
    const own = changes.filter((change) => change.status === status);
    const [worst] = own.map(({ severity = 'info' }) => ({ severity })).sort(worstFirst);
    if (!worst) return null;
    const share = own.length < changes.length && ` on ${own.length}`;
    const { tone, label } = SEVERITY[worst.severity];
    if (status === 'open')
      return (
        <Badge key={status} tone={tone}>
          {label} · still open{share}
        </Badge>
      );
    if (status === 'absorbed' || status === 'provisional' || status === 'retired')
      return (
        <Badge key={status} tone={status === 'absorbed' ? tone : 'neutral'}>
          <Term name={status}>
            {TERMS[status].label}
            {share}
          </Term>
        </Badge>
      );
    if (status === 'held')
      return (
        <Badge key={status}>
          <Term name="hold">Held{share}</Term>
        </Badge>
      );
    return (
      <Badge key={status} tone={OUTCOMES[status].tone}>
        {OUTCOMES[status].label}
        {share}
      </Badge>
    );
  });
}
