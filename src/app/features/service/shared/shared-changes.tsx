import { Share2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { SharedView } from '../../../../api/belonging.ts';
import type { ServiceView } from '../../../../api/views.ts';
import { titleOfShared } from '../../../../core/belonging/status.ts';
import { openChangesOf } from '../../../../core/change/open-changes.ts';
import { serviceKey } from '../../../../core/diff/keys.ts';
import { count } from '../../../../core/text/words.ts';
import { Capped } from '../../../components/capped.tsx';
import { ServiceLink } from '../../../components/service-link.tsx';
import { useService } from '../../../lib/service-query.ts';
import { ShownServiceContext } from '../../../lib/shown-service.ts';
import { ChangeCards } from '../changes/change-cards.tsx';
import { RepairsUnderWay } from '../history.tsx';

interface Props {
  /** Those with a problem, worst first. */
  shared: readonly SharedView[];
  /** The first has the page's worst change. */
  isFirst: boolean;
}

/** The cards of what belongs to a service. Their buttons act on the shared resource, as on its own page. */
export function SharedChanges({ shared, isFirst }: Props): ReactNode {
  return (
    <Capped items={shared} limit={3}>
      {(shown) =>
        shown.map((one, rank) => <Cards key={serviceKey(one)} shared={one} isFirst={isFirst && rank === 0} />)
      }
    </Capped>
  );
}

function Cards({ shared, isFirst }: { shared: SharedView; isFirst: boolean }): ReactNode {
  const { data, error } = useService(shared, { hours: 24 });
  const view = useMemo(() => data && narrowed(data, shared.resources), [data, shared.resources]);
  const others = (view?.belongsTo?.services.length ?? 1) - 1;
  const title = titleOfShared(shared);
  return (
    <section aria-label={title} className="space-y-2">
      <p className="wrap-anywhere text-muted">
        <Share2 className="mr-1.5 inline size-3.5 align-[-0.15em]" />
        <ServiceLink service={shared} className="font-medium">
          {title}
        </ServiceLink>
        {others > 0 && `, shared with ${count(others, 'other service')}`}
      </p>
      {view ? (
        <ShownServiceContext value={shared}>
          <RepairsUnderWay repairs={view.repairs} />
          <div className="space-y-4">
            <ChangeCards view={view} isFirst={isFirst} />
          </div>
        </ShownServiceContext>
      ) : (
        <p className="rounded-xl border bg-surface px-4 py-3.5">
          {shared.summary} <span className="text-muted">{error ? `(${error.message})` : '…'}</span>
        </p>
      )}
    </section>
  );
}

/** To the service's own resources, such as the records of its hostnames. */
function narrowed(view: ServiceView, keys: readonly string[] | undefined): ServiceView {
  if (!keys) return view;
  const own = new Set(keys);
  const report = { ...view.report, resources: view.report.resources.filter(({ key }) => own.has(key)) };
  return { ...view, report, ...openChangesOf(report, view.episodes) };
}
