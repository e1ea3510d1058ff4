import { Link } from '@tanstack/react-router';
import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { titleOfShared } from '../../../core/belonging/status.ts';
import { shortfallOf } from '../../../core/diff/hostnames.ts';
import { aheadCount, notComparedCount } from '../../../core/diff/report-queries.ts';
import { verdictsOf } from '../../../core/diff/verdict.ts';
import { type TermName, termInSentence } from '../../../core/text/terms.ts';
import { count, firstAndOthers } from '../../../core/text/words.ts';
import { AffectedServices } from '../../components/affected-services.tsx';
import { Ago, LastGoodRead } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { HealthStrip } from '../../components/health-strip.tsx';
import { ServiceLink } from '../../components/service-link.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { Term } from '../../components/term.tsx';
import { MATCHES_STATE, servingLook } from '../../components/verdict.tsx';
import { useFleetRow } from '../../lib/queries.ts';
import type { Look } from '../../lib/status.ts';
import { useViewName } from './view-tabs.tsx';

/** Is it serving, and does it match? */
export function StatusLine({ view }: { view: ServiceView }): ReactNode {
  const { verdicts, report, unknownReason, lastGoodAt, checkedAt, belongsTo } = view;
  const hasCards = useViewName() === 'changes';
  const shortfall = shortfallOf(report);
  const serving = servingLook(verdicts.serving, report.isStandby, shortfall);
  return (
    <section aria-label="Status" className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-6 gap-y-0.5">
        <Answer
          look={shortfall && verdicts.serving === 'yes' ? { ...serving, label: `Serving ${serving.label}` } : serving}
          detail={describeServing(view, hasCards)}
        />
        <Answer
          look={MATCHES_STATE[verdicts.matchesState]}
          detail={describeMatch(view)}
          term={verdicts.matchesState === 'unknown' ? 'drift' : 'state'}
        />
        <p className="flex items-center gap-4 text-muted text-xs lg:ml-auto">
          <LastDay view={view} />
          <span>
            Checked <Ago at={checkedAt} />
          </span>
        </p>
      </div>
      {belongsTo && (belongsTo.services.length > 0 || belongsTo.hasOthers) && (
        <p>
          <span className="text-muted">Belongs to </span>
          <AffectedServices affected={belongsTo} limit={12}>
            {(service) => <ServiceLink service={service} />}
          </AffectedServices>
        </p>
      )}
      {unknownReason && (
        <Callout tone="neutral" icon={CircleHelp} title={<LastGoodRead at={lastGoodAt} />}>
          {unknownReason}
        </Callout>
      )}
    </section>
  );
}

function Answer({ look, detail, term }: { look: Look; detail: string; term?: TermName }): ReactNode {
  return (
    <p data-tone={look.tone} className="wrap-anywhere min-w-0">
      <StatusIcon look={look} className="mr-1.5 inline align-[-0.15em]" />
      <span aria-live="polite" className="mr-1 font-semibold text-base text-tone">
        {term ? <Term name={term}>{look.label}</Term> : look.label}
      </span>{' '}
      <span className="text-muted">{detail}</span>
    </p>
  );
}

function LastDay({ view: { report, verdicts, now } }: { view: ServiceView }): ReactNode {
  const row = useFleetRow(report);
  if (!row) return null;
  return (
    <Link
      to="."
      search={{ view: 'timeline' }}
      className="flex min-h-6 items-center gap-2 rounded-sm hover:text-ink max-sm:hidden"
    >
      24 h
      <span className="w-40">
        <HealthStrip row={{ ...row, verdicts }} now={now} />
      </span>
    </Link>
  );
}

function describeServing({ verdicts, report, changes }: ServiceView, hasCards: boolean): string {
  const { versions, isStandby, hostnameCheck } = report;
  const lost = hostnameCheck?.lost.map(({ name }) => name) ?? [];
  const isHeadline = (name: string): boolean => hasCards && Boolean(changes[0]?.title.startsWith(`${name} `));
  switch (verdicts.serving) {
    case 'yes':
      if (lost.length > 0) return lost.every(isHeadline) ? '' : `Not served: ${namesOf(lost)}`;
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

function namesOf(lost: readonly string[]): string {
  const names = lost.slice(0, MOST_NAMED);
  return names.join(', ') + (lost.length > MOST_NAMED ? `, and ${lost.length - MOST_NAMED} more` : '');
}

/** The changes count their own problems. This has what qualifies the answer. */
function describeMatch({ verdicts, report, shared }: ServiceView): string {
  if (verdicts.matchesState === 'unknown') return 'Driftline cannot tell whether it matches its state';
  const { versions, resources, held = [] } = report;
  const missing = resources.filter(({ status }) => status === 'missing').length;
  const [ahead, notCompared] = [aheadCount(report), notComparedCount(report)];
  const ignored = resources.flatMap((resource) => resource.ignored).length;
  const compared = versions.compared ?? versions.served;
  const differing = shared.filter((one) => one.verdicts.matchesState === 'no').map(titleOfShared);
  const facts = [
    differing.length > 0 &&
      verdictsOf(report).matchesState !== 'no' &&
      `in ${firstAndOthers(differing, 'shared resource')}`,
    versions.state && `state describes ${versions.state}`,
    versions.state && compared && compared !== versions.served && `compared with ${compared}`,
    missing > 0 && `${count(missing, 'resource')} missing`,
    ahead > 0 && `${count(ahead, 'value')} ${termInSentence('aheadOfState')}`,
    resources.some(({ status }) => status === 'unknown') && 'not fully read',
    held.length > 0 && `${held.length} held`,
    ignored > 0 && `${ignored} ignored`,
    notCompared > 0 && `${notCompared} not compared`,
  ];
  return facts.filter(Boolean).join(' · ');
}
