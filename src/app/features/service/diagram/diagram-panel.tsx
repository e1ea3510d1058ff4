import { type ReactNode, useMemo } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import type { Finding } from '../../../../core/diff/finding.ts';
import type { Diagram, ResourceReport } from '../../../../core/diff/report.ts';
import { isAtLeast, worstFirst } from '../../../../core/diff/severity.ts';
import { Panel, PanelNote } from '../../../components/panel.tsx';
import { driftOnly } from './drift-only.ts';
import { isLarge, matchingPart, notablePart } from './excerpt.ts';
import { FindBox } from './find-box.tsx';
import { type Graph, graphOf } from './graph.ts';
import { Legend } from './legend.tsx';
import { STATUS } from './looks.tsx';
import { Picture } from './picture.tsx';
import { useExtent } from './use-extent.ts';

export function DiagramPanel({ view }: { view: ServiceView }): ReactNode {
  const { diagram } = view.report;
  return diagram && diagram.nodes.length > 0 && <Routing view={view} diagram={diagram} />;
}

function Routing({ view, diagram }: { view: ServiceView; diagram: Diagram }): ReactNode {
  const { resources } = view.report;
  const [{ find: query = '', all: showsAll }, setExtent] = useExtent();
  const whole = useMemo(() => graphOf(driftOnly(diagram, resources)), [diagram, resources]);
  const findings = useMemo(() => findingsOn(whole, resources), [whole, resources]);
  const hasMany = isLarge(whole);
  const isSearching = hasMany && query.trim() !== '';

  const shown = useMemo((): Graph => {
    if (isSearching) return matchingPart(whole, query);
    return showsAll || !hasMany ? whole : notablePart(whole, (id) => findings.has(id));
  }, [whole, findings, hasMany, isSearching, query, showsAll]);
  const hidden = whole.nodes.length - shown.nodes.length;

  const search = hasMany && <FindBox value={query} onChange={(find) => setExtent({ find: find || undefined })} />;
  return (
    <Panel title="Routing" summary={summarise(whole, view)} actions={search}>
      {shown.nodes.length === 0 ? (
        <PanelNote>Nothing here matches “{query.trim()}”.</PanelNote>
      ) : (
        <Picture view={view} whole={whole} shown={shown} findings={findings} />
      )}
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-t px-4 py-2.5">
        <Legend />
        {hasMany && (hidden > 0 || showsAll) && (
          <button type="button" className="link" onClick={() => setExtent(hidden > 0 ? { all: true } : {})}>
            {hidden > 0 ? `Show all ${whole.nodes.length}` : 'Show fewer'}
          </button>
        )}
      </div>
    </Panel>
  );
}

function findingsOn({ nodes }: Graph, resources: readonly ResourceReport[]): Map<string, Finding> {
  const worst = new Map(resources.map(({ key, findings }) => [key, findings.toSorted(worstFirst)[0]]));
  return new Map(
    nodes.flatMap(({ id, resource }) => {
      const finding = resource === undefined ? undefined : worst.get(resource);
      return finding && isAtLeast(finding.severity, 'low') ? [[id, finding] as const] : [];
    }),
  );
}

function summarise({ nodes, links }: Graph, { verdicts, unknownReason }: ServiceView): string {
  const tally = (heading: string, all: readonly { status: string }[]): string[] => {
    const counts = Object.keys(STATUS).flatMap((wanted) => {
      const { length } = all.filter(({ status }) => status === wanted);
      return length > 0 ? [`${length} ${wanted}`] : [];
    });
    return counts.length > 0 ? [`${heading}: ${counts.join(', ')}`] : [];
  };
  const facts = [...tally('Links', links), ...tally('Parts', nodes)];
  if (verdicts.matchesState === 'unknown' || unknownReason) facts.push('May be incomplete or out of date');
  return facts.join(' · ') || 'No drift in any link';
}
