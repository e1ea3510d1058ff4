import clsx from 'clsx';
import { Split, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import type { Balance, Pool } from '../../../core/diff/report.ts';
import { Badge } from '../../components/badge.tsx';
import { Capped } from '../../components/capped.tsx';
import { Visible } from '../../components/diff/pieces.tsx';
import { Panel } from '../../components/panel.tsx';
import { formatShare, isUnsettled } from './pools.ts';

export function PoolsPanel({ view: { report, unknownReason } }: { view: ServiceView }): ReactNode {
  const { pools = [], serving } = report;
  if (pools.length === 0) return null;
  const summary =
    serving === 'no'
      ? 'It takes no traffic now. This is how the version it last served would share it'
      : 'By configured weight, while every backend is healthy';
  const unsettledFirst = pools.toSorted((a, b) => Number(isUnsettled(b)) - Number(isUnsettled(a)));
  return (
    <Panel title="Share of traffic" summary={summary}>
      <Capped items={unsettledFirst} limit={4}>
        {(shown) =>
          shown.map((pool) => (
            <PoolTable key={pool.name} pool={pool} live={unknownReason ? 'Live, as last read' : 'Live'} />
          ))
        }
      </Capped>
    </Panel>
  );
}

function PoolTable({ pool, live }: { pool: Pool; live: string }): ReactNode {
  const columns = [
    ...(pool.earlier ? [{ label: 'Earlier state', balance: pool.earlier }] : []),
    { label: 'State', balance: pool.state },
    { label: live, balance: pool.live },
  ];
  const names = unique([
    ...columns.flatMap(({ balance }) => balance?.members ?? []).map(({ name }) => name),
    ...pool.dropped,
  ]);
  const policies = unique(columns.flatMap(({ balance }) => balance?.policy ?? []));
  const isDead = pool.live?.members.every(({ share }) => share === 0);
  return (
    <div className="px-2 py-3 not-first-of-type:border-t">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-2">
        <h3 className="flex min-w-0 gap-2 font-semibold">
          <Split className="mt-0.75 size-3.5 text-muted" />
          <span className="wrap-anywhere min-w-0">
            {pool.kind} <Visible text={pool.name} />
          </span>
        </h3>
        <span className="text-muted text-xs">{policies.join(' → ')}</span>
        {isDead && (
          <Badge tone="danger">
            <TriangleAlert />
            No backend takes traffic
          </Badge>
        )}
      </div>
      <table
        aria-label={`${pool.kind} ${pool.name}`}
        className="mt-1.5 w-full table-fixed text-left text-xs/5 [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5"
      >
        <thead className="text-muted">
          <tr className="*:font-medium">
            <th scope="col">Backend</th>
            {columns.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name} className="border-t">
              <th scope="row" className="wrap-anywhere font-medium">
                <code className="mr-2">
                  <Visible text={name} />
                </code>
                {pool.dropped.includes(name) && <Badge tone="warning">Dropped</Badge>}
              </th>
              {columns.map(({ label, balance }, index) => (
                <td key={label} className="align-bottom lg:align-middle">
                  <Share name={name} balance={balance} previous={columns[Math.max(0, index - 1)]?.balance} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Share({ name, balance, previous }: { name: string; balance?: Balance; previous?: Balance }): ReactNode {
  const [member, before] = [balance, previous].map((one) => one?.members.find((candidate) => candidate.name === name));
  const { share, weight } = member ?? {};
  const change = (share ?? 0) - (before?.share ?? 0);
  const isKnown = [member, before].every((one) => !one || one.share !== undefined);
  const hasMoved = isKnown && change !== 0;
  return (
    <div
      data-tone={hasMoved ? 'warning' : 'neutral'}
      className="flex items-center gap-x-3 gap-y-1 max-lg:flex-col max-lg:items-stretch lg:pr-8"
    >
      <p className="flex shrink-0 flex-wrap items-baseline gap-x-2 tabular-nums max-sm:flex-col lg:w-36">
        <span
          className={clsx(
            share === undefined ? 'italic' : 'font-semibold text-sm',
            hasMoved ? 'text-tone' : !member && 'text-muted',
          )}
        >
          {share !== undefined ? formatShare(share) : member ? 'not known' : balance ? 'not a member' : 'not present'}
          {hasMoved && (
            <span role="img" aria-label={change > 0 ? 'up' : 'down'} className="not-italic">
              {change > 0 ? ' ↑' : ' ↓'}
            </span>
          )}
        </span>
        {weight !== undefined && <span className="text-muted">weight {weight}</span>}
      </p>
      <div
        className={clsx(
          'h-2 rounded-full lg:flex-1',
          share === undefined ? 'border border-line-strong border-dashed' : 'bg-line',
        )}
      >
        <div className="h-full rounded-full bg-tone-fill" style={{ width: `${100 * (share ?? 0)}%` }} />
      </div>
    </div>
  );
}
