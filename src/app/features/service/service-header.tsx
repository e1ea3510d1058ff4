import { useRouter } from '@tanstack/react-router';
import clsx from 'clsx';
import { Braces, ExternalLink, FileCode, FileText, Globe, Link2, type LucideIcon, Moon, Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { hostnamesOf, shortfallOf } from '../../../core/diff/hostnames.ts';
import { ownResource } from '../../../core/diff/report-queries.ts';
import { isReported } from '../../../core/reported/reported.ts';
import { Address, CopyAddress } from '../../components/address.tsx';
import { Badge } from '../../components/badge.tsx';
import { Chevron } from '../../components/chevron.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Labels } from '../../components/labels.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { Term } from '../../components/term.tsx';
import { useSession } from '../../lib/queries.ts';
import { HEALTH } from '../../lib/status.ts';
import { pageUrl } from '../../lib/urls.ts';
import { incidentSummary } from './incident-summary.ts';
import { useServiceLink } from './links.tsx';
import { ReportedStatus } from './reported-status.tsx';
import { StatusLine } from './status-line.tsx';

const MOST_VALUES = 3;

export function ServiceHeader({ view }: { view: ServiceView }): ReactNode {
  const { report, verdicts } = view;
  // A phone's first screen is for the status and the worst change.
  const [hasDetails, setHasDetails] = useState(false);
  const detail = !hasDetails && 'max-sm:hidden';
  const router = useRouter();
  const linkTo = useServiceLink();
  const { provider, id, resources } = report;
  const own = isReported(report) ? undefined : ownResource(report);
  const accounts = useSession().data?.connections.filter((connection) => connection.provider === provider) ?? [];
  const cdn = accounts[0]?.label;
  const hasSiblings = accounts.length > 1;
  // Beside "1 of 2 hostnames", it lists those two.
  const hostnames = shortfallOf(report) ? hostnamesOf(report).map(({ name }) => name) : report.hostnames;
  const look = HEALTH[verdicts.health];
  return (
    <header className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h1 className="min-w-0 font-semibold text-2xl tracking-tight">{report.name}</h1>
        <Badge tone={look.tone}>
          <look.icon />
          {verdicts.health === 'flagged' ? <Term name="flagged" /> : look.label}
        </Badge>
        {report.isStandby && (
          <Badge>
            <Moon />
            <Term name="standby" />
          </Badge>
        )}
        <button
          type="button"
          aria-expanded={hasDetails}
          className="link ml-auto flex min-h-8 items-center gap-0.5 sm:hidden"
          onClick={() => setHasDetails(!hasDetails)}
        >
          Details
          <Chevron isOpen={hasDetails} />
        </button>
        <div className={clsx('flex flex-auto flex-wrap items-center gap-x-3 gap-y-2 max-sm:w-full', detail)}>
          {!isReported(report) && <span className="text-muted">{report.kind}</span>}
          <span className="flex flex-wrap gap-1.5 empty:hidden">
            <Labels labels={report.labels} most={6} />
          </span>
          <div className="flex flex-wrap items-center gap-2 sm:ml-auto">
            {report.consoleUrl && (
              <a
                href={report.consoleUrl}
                target="_blank"
                rel="noreferrer"
                data-shortcut="console"
                className="link mr-2 flex min-h-6 items-center gap-1"
              >
                {cdn ?? 'CDN'} console
                <ExternalLink className="size-3.5" />
              </a>
            )}
            <CopyButton
              label="Copy link"
              icon={Link2}
              shortcut="copy-link"
              text={() => pageUrl(router.state.location.href)}
            >
              Copy link
            </CopyButton>
            <CopyButton
              label="Copy summary as Markdown"
              shortcut="copy-summary"
              text={() => incidentSummary(view, linkTo())}
            >
              Copy summary
            </CopyButton>
            {!isReported(report) && <RefreshButton service={{ provider, id }} />}
          </div>
        </div>
      </div>
      <dl className={clsx('flex flex-wrap gap-x-5 gap-y-1 text-muted', detail)}>
        <Fact icon={Globe} label="Hostnames" values={hostnames} />
        <Fact icon={FileText} label="State" values={unique(resources.map(({ stateName }) => stateName))} />
        <Fact icon={Plug} label="Connection" values={hasSiblings && report.connection ? [report.connection] : []} />
        {own && (
          <Fact icon={Braces} label="Address" values={[own.address]}>
            <span className="flex items-start gap-1">
              <Address address={own.address} />
              <CopyAddress address={own.address} />
            </span>
          </Fact>
        )}
        {own?.sourcePosition && <Fact icon={FileCode} label="Declared at" values={[own.sourcePosition]} />}
      </dl>
      {isReported(report) ? <ReportedStatus view={view} /> : <StatusLine view={view} />}
    </header>
  );
}

interface FactProps {
  icon: LucideIcon;
  label: string;
  values: string[];
  /** Shown in place of the values. */
  children?: ReactNode;
}

function Fact({ icon: Icon, label, values, children }: FactProps): ReactNode {
  if (values.length === 0) return null;
  return (
    <div className="flex min-w-0 gap-1.5" title={[label, ...values].join('\n')}>
      <dt>
        <Icon className="mt-0.75 size-3.5" />
        <span className="sr-only">{label}</span>
      </dt>
      <dd className="wrap-anywhere min-w-0 font-mono text-xs/5">
        {children ?? values.slice(0, MOST_VALUES).join(', ')}
        {values.length > MOST_VALUES && ` +${values.length - MOST_VALUES}`}
      </dd>
    </div>
  );
}
