import { type CSSProperties, type KeyboardEvent, type ReactNode, useId, useMemo, useState } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import type { Finding } from '../../../../core/diff/finding.ts';
import { columnWidth, curvesOf, heightOf, topOf } from './geometry.ts';
import { type Graph, type Node, pathThrough } from './graph.ts';
import { stepFrom } from './keys.ts';
import { layOut } from './layout.ts';
import { Links } from './links.tsx';
import { NodeCard } from './node-card.tsx';
import { NodeMenu } from './node-menu.tsx';
import { whatChanged } from './what-changed.ts';

interface Props {
  view: ServiceView;
  whole: Graph;
  shown: Graph;
  /** The worst finding on each node that has one. */
  findings: ReadonlyMap<string, Finding>;
}

/** Columns joined by lines, or where that does not fit, the same lists one below the other. */
export function Picture({ view: { report, readOnlyReason }, whole, shown, findings }: Props): ReactNode {
  const prefix = useId();
  const layout = useMemo(() => layOut(shown), [shown]);
  const curves = useMemo(() => curvesOf(shown, layout), [shown, layout]);
  const [pointed, setPointed] = useState<string>();
  const [pinned, setPinned] = useState<string>();
  const [withMenu, setWithMenu] = useState<string>();
  const [visited, setVisited] = useState<string>();

  const firstShown = (...ids: (string | undefined)[]): string | undefined => ids.find((id) => id && shown.byId.has(id));
  const litId = firstShown(withMenu, pointed, pinned);
  const lit = litId === undefined ? undefined : pathThrough(shown, litId);
  // The picture is one stop in the tab order, however many nodes it has.
  const tabStop = firstShown(visited, layout.columns.flat()[0]?.id);
  const height = heightOf(layout);
  const differences = new Map<string | undefined, Difference[]>(
    report.resources.map((one) => [one.key, one.differences]),
  );

  const onKeyDown = (node: Node, event: KeyboardEvent): void => {
    if (event.key === 'Escape') setPinned(undefined);
    const next = event.altKey || event.metaKey ? undefined : stepFrom(node, event.key, shown, layout);
    if (!next) return;
    event.preventDefault();
    document.getElementById(prefix + encodeURIComponent(next.id))?.focus();
  };

  const item = (node: Node): ReactNode => {
    const { id, label } = node;
    const offers = report.offers.filter((offer) => offer.node === id);
    const tabIndex = id === tabStop ? 0 : -1;
    return (
      <li
        key={id}
        className="@4xl:absolute inset-x-0"
        style={{ top: topOf(layout.rowOf(id)) }}
        onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setPointed(id)}
        onPointerLeave={() => setPointed(undefined)}
      >
        <NodeCard
          node={node}
          shown={shown}
          hiddenLinks={whole.neighbours(id).length - shown.neighbours(id).length}
          finding={findings.get(id)}
          change={
            node.status === 'changed' ? whatChanged(differences.get(node.resource) ?? [], node.isDisabled) : undefined
          }
          light={lit && (lit.nodes.has(id) ? 'on' : 'off')}
          button={{
            id: prefix + encodeURIComponent(id),
            tabIndex,
            'aria-pressed': id === pinned,
            onClick: () => setPinned(id === pinned ? undefined : id),
            onKeyDown: (event) => onKeyDown(node, event),
            onFocus: ({ target }) => {
              setVisited(id);
              if (target.matches(':focus-visible')) setPointed(id);
            },
            onBlur: () => setPointed(undefined),
          }}
          menu={
            offers.length > 0 && (
              <NodeMenu
                service={report}
                label={label}
                offers={offers}
                readOnlyReason={readOnlyReason}
                tabIndex={tabIndex}
                onOpenChange={(isOpen) => {
                  setWithMenu(isOpen ? id : undefined);
                  setPointed(undefined);
                }}
              />
            )
          }
        />
      </li>
    );
  };

  const sizes = { '--width': `${columnWidth(shown.columns.length)}%`, '--height': `${height}px` } as CSSProperties;
  return (
    <div className="@container p-4 pt-3">
      <p className="sr-only">Arrow keys move between the parts. Tab reaches what can be changed on a part.</p>
      <div className="relative isolate flex justify-between gap-y-4 @max-4xl:flex-col" style={sizes}>
        <Links curves={curves} height={height} lit={lit?.links} />
        {shown.columns.map((heading, index) => {
          const nodes = layout.columns[index] ?? [];
          const total = whole.nodes.filter(({ column }) => column === index).length;
          return (
            <div key={heading} className="@4xl:w-(--width)">
              <h3 className="mb-2 flex gap-1.5 truncate font-medium text-xs/5">
                {heading}
                <span className="font-normal text-muted tabular-nums">
                  {nodes.length < total ? `${nodes.length} of ${total}` : total}
                </span>
              </h3>
              <ul aria-label={heading} className="relative @4xl:h-(--height) grid gap-1.5 @xl:grid-cols-2 grid-cols-1">
                {nodes.map(item)}
              </ul>
            </div>
          );
        })}
      </div>
    </div>
  );
}
