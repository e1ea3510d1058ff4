import { OctagonX, Pause } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { whyForbidden } from '../../../core/access.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import { TERMS } from '../../../core/text/terms.ts';
import { parsePath } from '../../../core/value/glob.ts';
import type { Path } from '../../../core/value/value.ts';
import type { ButtonProps } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { ProblemList } from '../../components/problem-list.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useFleetPage, useSession } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { usePlaceHold } from './api.ts';
import { CoveragePreview } from './coverage-preview.tsx';
import { useCoverage } from './use-coverage.ts';
import { useTerms } from './use-terms.tsx';

const WHAT_IT_DOES =
  'What is held stays visible, notifies nobody and is left out of every repair. When the hold ends, Driftline says so and reverts nothing.';

interface HoldButtonProps {
  report: ServiceReport;
  /** Open, and not yet held. */
  episodes: readonly Episode[];
  label: string;
}

export function HoldButton({ report, episodes, label }: HoldButtonProps): ReactNode {
  return (
    <DialogButton
      title={TERMS.hold.meaning}
      disabledBecause={useWhyForbidden(report)}
      data-shortcut="hold"
      dialog={(close) => <EpisodesDialog name={report.name} episodes={episodes} onClose={close} />}
    >
      {label}…
    </DialogButton>
  );
}

function EpisodesDialog(props: { name: string; episodes: readonly Episode[]; onClose(): void }): ReactNode {
  // What turns up while the dialog is open has not been looked at.
  const [episodes] = useState(props.episodes);
  const { terms, fields } = useTerms({ hasValues: true });
  const isOne = episodes.length === 1;
  const isCritical = episodes.some(({ problem }) => problem.severity === 'critical');
  const hasFinding = episodes.some(({ problem }) => problem.type === 'finding');
  return (
    <FormDialog
      title={isOne ? 'Hold this problem?' : 'Hold these problems?'}
      subject={props.name}
      action={isCritical ? 'Hold critical problem' : 'Place hold'}
      variant={isCritical ? 'danger' : 'primary'}
      request={terms && { ...terms, episodes: episodes.map(({ id }) => id) }}
      write={usePlaceHold()}
      onClose={props.onClose}
    >
      <ProblemList label="What is held" episodes={episodes} />
      {isCritical && (
        <Callout tone="danger" icon={OctagonX} title={isOne ? 'This problem is critical' : 'Some of this is critical'}>
          Traffic may be failing now. While it is held, nobody is paged for it and its repair is not offered.
        </Callout>
      )}
      <p>
        {WHAT_IT_DOES} This hold covers {hasFinding ? 'the differences behind it too, and ' : ''}nothing else.
      </p>
      {fields}
    </FormDialog>
  );
}

interface PathHoldProps extends Pick<ButtonProps, 'disabledBecause'> {
  service?: string;
  isPrimary?: boolean;
}

export function PathHoldButton({ service = '', isPrimary, disabledBecause }: PathHoldProps): ReactNode {
  return (
    <DialogButton
      disabledBecause={disabledBecause}
      variant={isPrimary ? 'primary' : 'secondary'}
      data-shortcut={isPrimary ? 'hold' : undefined}
      dialog={(close) => <PathDialog initialService={service} onClose={close} />}
    >
      <Pause />
      Hold a path…
    </DialogButton>
  );
}

function PathDialog({ initialService, onClose }: { initialService: string; onClose(): void }): ReactNode {
  const [typedService, setService] = useState(initialService);
  const [typedPath, setPath] = useState('');
  const service = typedService.trim();
  const path = parseHeldPath(typedPath);
  const namesId = useId();
  const names = new Set(useFleetPage({ q: service, sort: 'match', limit: 20 }).data?.services.map(({ name }) => name));
  const coverage = useCoverage(service, path ?? []);
  const { terms, fields } = useTerms({ hasValues: coverage.covered.length + coverage.uncountedServices > 0 });
  const identity = useSession().data?.identity;
  // A wildcard may come to match any service.
  const reached = service.includes('*') ? [undefined] : coverage.named;
  return (
    <FormDialog
      title="Hold a path"
      subject={WHAT_IT_DOES}
      action="Place hold"
      disabledBecause={identity && reached.map((one) => whyForbidden(identity, one)).find(Boolean)}
      request={terms && path && service ? { ...terms, service, path } : undefined}
      write={usePlaceHold()}
      onClose={onClose}
    >
      <div className="space-y-2">
        <div className="grid gap-3 sm:grid-cols-2 [&_input]:font-mono [&_input]:text-xs">
          <TextField
            label="Service"
            placeholder="A name, or shop-*"
            list={namesId}
            required
            value={typedService}
            onChange={setService}
          />
          <TextField
            label="Path"
            placeholder="The whole service"
            aria-invalid={!path}
            value={typedPath}
            onChange={setPath}
          />
        </div>
        <datalist id={namesId}>
          {[...names].sort().map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <p aria-live="polite" data-tone={path ? 'neutral' : 'warning'} className="text-tone text-xs">
          {path
            ? 'A path such as backend > * > weight covers all below it. * stands for any text.'
            : 'A path is names joined by " > ", such as backend > east > weight.'}
        </p>
      </div>
      {service && path && <CoveragePreview coverage={coverage} />}
      {fields}
    </FormDialog>
  );
}

/** As in the configuration, except that nothing at all is the whole service. Undefined if it is no path. */
function parseHeldPath(written: string): Path | undefined {
  return written.trim() === '' ? [] : parsePath(written);
}
