import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import type { ServedResource } from '../../../../core/served/resources.ts';
import { PanelNote } from '../../../components/panel.tsx';
import { Windowed } from '../../../components/windowed.tsx';
import { FieldHistory } from './field-history.tsx';
import { FieldRow } from './field-row.tsx';
import { rowsOf, search } from './rows.ts';
import { fieldOf, findNode, lineOf, type TreeNode, treeOf } from './tree.ts';
import { useServedSearch } from './use-served-search.ts';

interface Props {
  service: ServiceRef;
  resources: readonly ServedResource[];
}

export function ServedTree({ service, resources }: Props): ReactNode {
  const [{ q = '', only }] = useServedSearch();
  const query = useDeferredValue(q.trim());
  const roots = useMemo(() => resources.map(treeOf), [resources]);
  // Each search starts with its own rows unfolded, and at the top.
  return (
    <Rows key={`${only} ${query}`} service={service} roots={roots} query={query} onlyDifferences={only !== undefined} />
  );
}

interface RowsProps {
  service: ServiceRef;
  roots: readonly TreeNode[];
  query: string;
  onlyDifferences: boolean;
}

function Rows({ service, roots, query, onlyDifferences }: RowsProps): ReactNode {
  const [{ field }, change] = useServedSearch();
  const [linked] = useState(field);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const words = useMemo(() => query.toLowerCase().match(/\S+/g) ?? [], [query]);
  const found = useMemo(() => search(roots, words, onlyDifferences), [roots, words, onlyDifferences]);
  const target = useMemo(() => linked && findNode(roots, linked), [roots, linked]);
  const rows = useMemo(
    () => rowsOf(roots, { found, chosen, revealed: target ? lineOf(target) : [] }),
    [roots, found, chosen, target],
  );
  const opened = useMemo(() => field && findNode(roots, field), [roots, field]);
  const close = (): void => change({ field: undefined });
  const history = field && (
    <FieldHistory service={service} field={field} node={opened} isLinked={field === linked} onClose={close} />
  );
  const matches = found?.matches.size ?? 0;

  return (
    <>
      <p role="status" className={query && matches > 0 ? 'border-b px-4 py-1.5 text-muted text-xs' : 'sr-only'}>
        {query && `${matches.toLocaleString()} ${matches === 1 ? 'match' : 'matches'}`}
      </p>
      {!rows.some(({ node }) => node === opened) && history}
      {rows.length === 0 && <PanelNote>{whyEmpty(query, onlyDifferences)}</PanelNote>}
      <Windowed
        isList={rows.length > 0}
        label="Fields"
        items={rows}
        rowHeight={28}
        reveal={rows.findIndex(({ node }) => node === target)}
        keyOf={({ id }) => id}
      >
        {(row) => (
          <>
            <FieldRow
              row={row}
              words={words}
              hasHistoryOpen={row.node === opened}
              onToggle={() => setChosen(new Map(chosen).set(row.id, !row.isOpen))}
              onHistory={() => change({ field: row.node === opened ? undefined : fieldOf(row.node) })}
            />
            {row.node === opened && history}
          </>
        )}
      </Windowed>
      <p className="border-t px-4 py-2 text-muted text-xs">
        Every value was read from the CDN. Secrets are masked. Empty fields, and parts that Driftline does not read, are
        left out.
      </p>
    </>
  );
}

function whyEmpty(query: string, onlyDifferences: boolean): string {
  if (query) return `No ${onlyDifferences ? 'difference' : 'name or value'} that was read matches “${query}”.`;
  return onlyDifferences ? 'No field that is compared differs from state.' : 'It has no fields that Driftline reads.';
}
