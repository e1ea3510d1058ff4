import { CircleHelp, PowerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServedView } from '../../../../api/served.ts';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import { Callout, ErrorCallout } from '../../../components/callout.tsx';
import { Checkbox } from '../../../components/checkbox.tsx';
import { Panel, PanelNote } from '../../../components/panel.tsx';
import { SearchBox } from '../../../components/search-box.tsx';
import { useServed } from './api.ts';
import { ServedTree } from './served-tree.tsx';
import { useServedSearch } from './use-served-search.ts';

export function ServedPanel({ service }: { service: ServiceRef }): ReactNode {
  const { data, error } = useServed(service);
  const [{ q = '', only }, change] = useServedSearch();
  const view = data && error ? { ...data, serving: 'unknown' as const, isStale: true } : data;
  return (
    <Panel
      title="Live configuration"
      summary={view?.serving === 'yes' && view.version && `${view.version} is served`}
      actions={
        <>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input. */}
          <label className="flex items-center gap-2">
            <Checkbox
              checked={only !== undefined}
              onChange={(isOn) => change({ only: isOn ? 'differences' : undefined })}
            />
            Only differences
          </label>
          <SearchBox
            label="Search the configuration"
            placeholder="Find a name or a value"
            value={q}
            onChange={(text) => change({ q: text || undefined, field: undefined })}
          />
        </>
      }
    >
      <div className="space-y-2 border-b p-3 empty:hidden">
        {view ? <Warnings view={view} /> : <ErrorCallout title="The configuration could not be loaded" error={error} />}
      </div>
      {view?.resources ? (
        <ServedTree service={service} resources={view.resources} />
      ) : (
        !error && <PanelNote>Loading…</PanelNote>
      )}
    </Panel>
  );
}

function Warnings({ view: { serving, isStale, unread, resources = [] } }: { view: ServedView }): ReactNode {
  const isKept = resources.some(({ fields }) => Object.keys(fields.entries).length > 0);
  return (
    <>
      {serving === 'no' && (
        <Callout tone="danger" icon={PowerOff} title="Nothing is served">
          {isKept && 'Below is what the CDN keeps of this service. No visitor gets it.'}
        </Callout>
      )}
      {serving === 'unknown' && (
        <Callout tone="warning" icon={CircleHelp} title="What is served now is not known">
          {isStale ? 'Below is what the last scan read. It may have changed since.' : 'The last scan could not tell.'}
        </Callout>
      )}
      {unread.length > 0 && (
        <Callout tone="warning" icon={CircleHelp} title="Parts may be missing below">
          {unread.join(' ')}
        </Callout>
      )}
    </>
  );
}
