import { Braces, ExternalLink, FileCode, FileText, Globe, type LucideIcon, Moon, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { Address } from '../../components/address.tsx';
import { Ago } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { Labels } from '../../components/labels.tsx';
import { RefreshButton } from '../../components/refresh-button.tsx';
import { useSession } from '../../lib/queries.ts';
import { HEALTH } from '../../lib/status.ts';
import { ownResource } from './problems.ts';

const MOST_VALUES = 3;

export function ServiceHeader({ view: { report, verdicts, checkedAt } }: { view: ServiceView }): ReactNode {
  const { provider, id, resources } = report;
  const own = ownResource(report);
  const accounts = useSession().data?.connections.filter((connection) => connection.provider === provider) ?? [];
  const cdn = accounts[0]?.label;
  const hasSiblings = accounts.length > 1;
  const look = HEALTH[verdicts.health];
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3 pb-1">
      <div className="min-w-0 flex-1 basis-96">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="min-w-0 font-semibold text-2xl tracking-tight">{report.name}</h1>
          <Badge tone={look.tone}>
            <look.icon />
            {look.label}
          </Badge>
          {report.isStandby && (
            <Badge>
              <Moon />
              Standby
            </Badge>
          )}
          <span className="text-muted">{report.kind}</span>
          <span className="flex flex-wrap gap-1.5 empty:hidden">
            <Labels labels={report.labels} most={6} />
          </span>
        </div>
        <dl className="mt-1.5 flex flex-wrap gap-x-5 gap-y-1 text-muted">
          <Fact icon={Globe} label="Hostnames" values={report.hostnames} />
          <Fact icon={FileText} label="State" values={unique(resources.map(({ stateName }) => stateName))} />
          <Fact icon={Plug} label="Connection" values={hasSiblings && report.connection ? [report.connection] : []} />
          {own && (
            <Fact icon={Braces} label="Address" values={[own.address]}>
              <Address address={own.address} />
            </Fact>
          )}
          {own?.sourcePosition && <Fact icon={FileCode} label="Declared at" values={[own.sourcePosition]} />}
        </dl>
      </div>
      <div className="flex items-center gap-4 max-sm:w-full">
        <p className="text-muted text-xs max-sm:flex-1">
          Checked <Ago at={checkedAt} />
        </p>
        {report.consoleUrl && (
          <a href={report.consoleUrl} target="_blank" rel="noreferrer" className="link flex items-center gap-1">
            {cdn ?? 'CDN'} console
            <ExternalLink className="size-3.5" />
          </a>
        )}
        <RefreshButton service={{ provider, id }} />
      </div>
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
