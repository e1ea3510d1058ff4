import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { shortfallOf } from '../../../core/diff/hostnames.ts';
import { aheadCount, type LostHostname } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { Ago, LastGoodRead } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { MATCHES_STATE, servingLook } from '../../components/verdict.tsx';
import type { Look } from '../../lib/status.ts';

/** Is it serving, and does it match? */
export function StatusLine({ view }: { view: ServiceView }): ReactNode {
  const { verdicts, report, unknownReason, lastGoodAt, checkedAt } = view;
  return (
    <section aria-label="Status" className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-6 gap-y-0.5">
        <Answer
          look={servingLook(verdicts.serving, report.isStandby, shortfallOf(report))}
          detail={describeServing(view)}
        />
        <Answer look={MATCHES_STATE[verdicts.matchesState]} detail={describeMatch(view)} />
        <p className="text-muted text-xs lg:ml-auto">
          Checked <Ago at={checkedAt} />
        </p>
      </div>
      {unknownReason && (
        <Callout tone="neutral" icon={CircleHelp} title={<LastGoodRead at={lastGoodAt} />}>
          {unknownReason}
        </Callout>
      )}
    </section>
  );
}

function Answer({ look, detail }: { look: Look; detail: string }): ReactNode {
  return (
    <p data-tone={look.tone} className="wrap-anywhere min-w-0">
      <StatusIcon look={look} className="mr-1.5 inline align-[-0.15em]" />
      <span aria-live="polite" className="mr-1 font-semibold text-base text-tone">
        {look.label}
      </span>{' '}
      <span className="text-muted">{detail}</span>
    </p>
  );
}

function describeServing({ verdicts, report: { versions, isStandby, hostnameCheck } }: ServiceView): string {
  switch (verdicts.serving) {
    case 'yes':
      if (hostnameCheck?.lost.length) return `Not served: ${namesOf(hostnameCheck.lost)}`;
      return `${versions.served ?? 'A configuration'} is active on the CDN`;
    case 'no':
      if (isStandby) return 'It takes no traffic, and as a standby service it may be off';
      return versions.served ? `${versions.served} is active, but takes no traffic` : 'No version is active on the CDN';
    case 'unknown':
      return 'Driftline cannot tell whether it is serving';
    case 'not-applicable':
      return 'Other services use it; it serves nothing itself';
  }
}

const MOST_NAMED = 3;

function namesOf(lost: readonly LostHostname[]): string {
  const names = lost.slice(0, MOST_NAMED).map(({ name }) => name);
  return names.join(', ') + (lost.length > MOST_NAMED ? `, and ${lost.length - MOST_NAMED} more` : '');
}

function describeMatch({ verdicts, report: { versions, resources, held = [] } }: ServiceView): string {
  if (verdicts.matchesState === 'unknown') return 'Driftline cannot tell whether it matches its state';
  const differences = resources.flatMap((resource) => resource.differences).length;
  const missing = resources.filter(({ status }) => status === 'missing').length;
  const ahead = aheadCount({ resources });
  const ignored = resources.flatMap((resource) => resource.ignored).length;
  const isPartial = resources.some(({ status }) => status === 'unknown');
  const live = versions.compared ?? versions.served;
  const facts = [
    verdicts.matchesState === 'yes' && 'No drift',
    missing > 0 && `${count(missing, 'resource')} missing`,
    differences > 0 && count(differences, 'difference'),
    ahead > 0 && `${count(ahead, 'value')} ahead of state`,
    isPartial && 'not fully read',
    held.length > 0 && `${held.length} held`,
    ignored > 0 && `${ignored} ignored`,
    live && versions.state && `state ${versions.state}, ${versions.served ? 'live' : 'compared with'} ${live}`,
  ];
  return facts.filter(Boolean).join(' · ');
}
