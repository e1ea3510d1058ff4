import { CircleHelp } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import { type Difference, formatPath } from '../../../../core/diff/difference.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ServiceReport } from '../../../../core/diff/report.ts';
import { ownResource } from '../../../../core/diff/report-queries.ts';
import { worstFirst } from '../../../../core/diff/severity.ts';
import { isReported } from '../../../../core/reported/reported.ts';
import { TERMS } from '../../../../core/text/terms.ts';
import { DiffTable } from '../../../components/diff/diff-table.tsx';
import { contextFor, type DiffRow, rowOf, VERBS } from '../../../components/diff/rows.ts';
import { driftSides, type Sides } from '../../../components/diff/sides.ts';
import { type Node, placeIn } from '../../../components/diff/tree/rows.ts';
import { TreeView } from '../../../components/diff/tree/tree-view.tsx';
import { CopyLink, useLinkTarget } from '../links.tsx';
import { ResourceDiffs } from '../resource-diff.tsx';
import type { ChangedResource } from './contents.ts';
import type { Marks } from './row-marks.tsx';

interface Props {
  change: OpenChange;
  resources: readonly ChangedResource[];
  report: ServiceReport;
  marks: Marks;
}

export function ChangeDiff({ change, resources, report, marks }: Props): ReactNode {
  const [first, ...others] = resources;
  if (!first) return null;
  const diffOf = (resource: ChangedResource): ReactNode => (
    <ResourceDiff resource={resource} title={change.title} marks={marks} />
  );
  // The page's header already says where the service itself is declared.
  const isOwn = others.length === 0 && !isReported(report) && first.key === ownResource(report)?.key;
  return (
    <div className="border-t">
      {isOwn ? diffOf(first) : <ResourceDiffs resources={resources}>{diffOf}</ResourceDiffs>}
    </div>
  );
}

/** Those within the resource's tree in their places, and the others in tables. */
function ResourceDiff({
  resource,
  title,
  marks,
}: {
  resource: ChangedResource;
  title: string;
  marks: Marks;
}): ReactNode {
  const { key, tree, differences, absorbed, status, reason, isPartial } = resource;
  const target = useLinkTarget()?.subject;
  const placed = useMemo(() => {
    if (!tree) return undefined;
    const { root, outside } = placeIn(tree.root, differences);
    return { root: isPartial ? withoutOthers(root) : root, outside };
  }, [tree, differences, isPartial]);

  const { drift, pending } = useMemo(() => {
    const all = placed?.outside ?? differences;
    return { drift: all.filter(({ isPending }) => !isPending), pending: all.filter(({ isPending }) => isPending) };
  }, [placed, differences]);

  const describe = (difference: Difference, verb = VERBS[difference.kind]): DiffRow => {
    const subject = subjectOf(key, difference);
    return {
      ...rowOf(difference),
      context: contextFor(resource, difference),
      isMarked: subject === target,
      action: <CopyLink subject={subject} />,
      checkbox: marks.checkbox(subject, formatPath(difference.path)),
      details: (
        <>
          {marks.badges(subject)}
          {verb !== VERBS.changed && <span>{verb}</span>}
          {marks.place(subject)}
        </>
      ),
      footer: marks.obstacle(subject),
    };
  };

  return (
    <div className="divide-y">
      {status === 'unknown' && (
        <p className="flex gap-2 px-4 py-2 text-muted">
          <CircleHelp className="mt-0.75 size-3.5" />
          <span className="min-w-0">Not fully read, so there may be more. {reason}</span>
        </p>
      )}
      <Table resource={key} differences={drift} sides={driftSides()} describe={describe} />
      <Table resource={key} differences={pending} sides={driftSides('Code, not applied')} describe={describe} />
      {tree && placed && placed.root.changes > 0 && (
        <TreeView
          root={placed.root}
          summary={isPartial || title.startsWith(tree.summary) ? 'Rules' : tree.summary}
          isChoosing={marks.isChoosing}
          isTarget={target ? (difference) => subjectOf(key, difference) === target : undefined}
          describe={describe}
        />
      )}
      {absorbed.length > 0 && (
        <div>
          <p className="border-b px-4 py-2 text-muted">
            <span className="font-medium text-ink">{TERMS.absorbed.label}.</span> {TERMS.absorbed.meaning}
          </p>
          <Table
            resource={key}
            differences={absorbed}
            sides={driftSides('Earlier state', 'State and live now')}
            describe={describe}
          />
        </div>
      )}
    </div>
  );
}

/** A branch that only another change touched is on that change's card, and must not pass for unchanged on this one. */
function withoutOthers(node: Node): Node {
  const isUntouched = ({ branch, children }: Node): boolean => branch.status === 'same' && children.every(isUntouched);
  const children = node.children.filter((child) => child.changes > 0 || isUntouched(child));
  return { ...node, children: children.map((child) => (child.changes > 0 ? withoutOthers(child) : child)) };
}

interface TableProps {
  resource: string;
  differences: readonly Difference[];
  sides: Sides;
  describe(difference: Difference): DiffRow;
}

/** Worst first. A tick leaves its rows as they are, however many they are. */
function Table({ resource, differences, sides, describe }: TableProps): ReactNode {
  const target = useLinkTarget()?.subject;
  const { rows, reveal } = useMemo(() => {
    const rows = differences.toSorted(worstFirst).map((difference) => ({ ...rowOf(difference), difference }));
    return { rows, reveal: target ? rows.findIndex((row) => subjectOf(resource, row) === target) : -1 };
  }, [resource, differences, target]);
  if (rows.length === 0) return null;
  return <DiffTable sides={sides} rows={rows} reveal={reveal} describe={({ difference }) => describe(difference)} />;
}
