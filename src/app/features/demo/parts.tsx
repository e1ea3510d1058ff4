import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CauseView } from '../../../api/demo.ts';
import { Callout } from '../../components/callout.tsx';
import { ServiceLink } from '../../components/service-link.tsx';

export function CloseButton({ label, onClose }: { label: string; onClose(): void }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      onClick={onClose}
      className="grid size-8 shrink-0 place-items-center rounded-md text-muted hover:bg-tone-fill/15 hover:text-ink"
    >
      <X />
    </button>
  );
}

export function Result({ message, service }: CauseView): ReactNode {
  return (
    <Callout tone={service ? 'accent' : 'neutral'} icon={service ? CircleAlert : Info}>
      <p>
        {message}{' '}
        {service && (
          <ServiceLink className="underline" service={service}>
            Look at {service.name}
          </ServiceLink>
        )}
      </p>
    </Callout>
  );
}

/** One column of a stop of the tour. */
export function Part({ heading, children }: { heading: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div>
      <p className="font-semibold">{heading}</p>
      <p className="text-muted">{children}</p>
    </div>
  );
}
