import clsx from 'clsx';
import { CirclePause, CornerDownRight, Flag } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import type { Finding } from '../../../../core/diff/finding.ts';
import { count } from '../../../../core/text/words.ts';
import { type Look, SEVERITY } from '../../../lib/status.ts';
import { type Graph, keyOf, type Link, type Node } from './graph.ts';
import { Mark, STATUS } from './looks.tsx';
import type { WhatChanged } from './what-changed.ts';

const DISABLED: Look = { label: 'Disabled', tone: 'neutral', icon: CirclePause };
const BORDERS: Record<Node['status'], string> = {
  same: '',
  changed: '',
  missing: 'border-dashed',
  extra: 'border-dotted',
};

interface Props {
  node: Node;
  shown: Graph;
  /** How many of its links lead to nodes that are not shown. */
  hiddenLinks: number;
  finding: Finding | undefined;
  change: WhatChanged | undefined;
  /** `on` and `off` the highlighted path, if there is one. */
  light: 'on' | 'off' | undefined;
  button: ComponentProps<'button'>;
  menu: ReactNode;
}

export function NodeCard({ node, shown, hiddenLinks, finding, change, light, button, menu }: Props): ReactNode {
  const factsId = useId();
  const look = node.status === 'same' ? undefined : STATUS[node.status];
  const [into, outOf] = [shown.into(node.id), shown.outOf(node.id)];
  return (
    <div
      data-tone={look?.tone}
      data-path={light}
      className={clsx(
        'relative flex @4xl:h-13 h-full items-center gap-1 rounded-lg border px-2.5 py-1.5 transition-[opacity,border-color]',
        look ? 'border-tone-fill bg-tone-wash' : light === 'on' ? 'border-accent' : 'border-line-strong',
        !look && (node.isDisabled ? 'bg-sunken' : 'bg-surface shadow-card'),
        BORDERS[node.status],
        'data-[path=off]:opacity-50',
      )}
    >
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-1.5">
          <button
            type="button"
            aria-describedby={factsId}
            title={[node.label, change && `${change.field} ${change.values ?? 'changed'}`, node.detail, finding?.title]
              .filter(Boolean)
              .join('\n')}
            className={clsx(
              '@max-4xl:wrap-anywhere min-w-0 @4xl:truncate text-left font-medium outline-none after:absolute after:-inset-px after:rounded-lg after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-offset-2 aria-pressed:after:outline-2',
              node.isDisabled && 'text-muted',
            )}
            {...button}
          >
            {node.label}
          </button>
          {finding && <Flag data-tone={SEVERITY[finding.severity].tone} className="size-3.5 text-tone" />}
        </div>
        <div id={factsId} className="text-muted text-xs/5">
          <p className="flex items-center gap-x-1.5 @max-4xl:flex-wrap @4xl:overflow-hidden">
            {change ? <Change change={change} /> : look && <Mark look={look} />}
            {node.isDisabled && <Mark look={DISABLED} />}
            {node.detail && (
              <span className={clsx('@max-4xl:wrap-anywhere min-w-0', change ? '@4xl:sr-only' : '@4xl:truncate')}>
                {node.detail}
              </span>
            )}
            {hiddenLinks > 0 && (
              <span className="not-first:ml-auto shrink-0 tabular-nums">
                +{count(hiddenLinks, 'link')}
                <span className="sr-only"> not shown</span>
              </span>
            )}
          </p>
          {finding && <p className="@4xl:sr-only">{finding.title}</p>}
          {into.length > 0 && (
            <p className="sr-only">
              From <Ends links={into} end="from" shown={shown} />
            </p>
          )}
          {/* Where there is no room for lines, these words take their place. */}
          {outOf.length > 0 && (
            <p className="@4xl:sr-only mt-1 flex flex-wrap items-center gap-1">
              <CornerDownRight className="size-3.5" />
              <span className="sr-only">To </span>
              <Ends links={outOf} end="to" shown={shown} />
            </p>
          )}
        </div>
      </div>
      {menu}
    </div>
  );
}

/** Where room is short the field's name gives way, and never its values. */
function Change({ change: { field, values = 'changed', others } }: { change: WhatChanged }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1 font-medium text-tone">
      <STATUS.changed.icon className="size-3 shrink-0" />
      <span className="sr-only">{STATUS.changed.label} </span>
      <span className="min-w-0 truncate">{field}</span> <span className="shrink-0 tabular-nums">{values}</span>
      {others > 0 && (
        <span className="shrink-0 font-normal">
          {` +${others}`}
          <span className="sr-only"> more</span>
        </span>
      )}
    </span>
  );
}

function Ends({ links, end, shown }: { links: readonly Link[]; end: 'from' | 'to'; shown: Graph }): ReactNode {
  return links.map((link) => {
    const look = link.status === 'same' ? undefined : STATUS[link.status];
    return (
      <span
        key={keyOf(link)}
        data-tone={look?.tone}
        className={clsx(
          'wrap-anywhere min-w-0 rounded border px-1.5',
          look ? 'border-tone-fill bg-tone-wash font-medium text-tone' : 'bg-sunken text-ink',
          BORDERS[link.status],
        )}
      >
        {look && <look.icon className="mr-1 inline size-3 align-[-2px]" />}
        {shown.byId.get(link[end])?.label}
        {look && ` (${link.status} link)`}
        <span className="sr-only">. </span>
      </span>
    );
  });
}
