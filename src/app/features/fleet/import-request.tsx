import { type ReactNode, useState } from 'react';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { RequestForm } from '../../components/pull-request/request-form.tsx';
import { toImport } from '../../lib/pull-requests.ts';

interface Props {
  object: ServiceRef;
  onBack(): void;
  onClose(): void;
}

/** Asks which state is to hold the object, where several could. */
export function ImportRequest({ object: { provider, id }, ...exits }: Props): ReactNode {
  const [choice, setChoice] = useState<{ state: string; states: string[] }>();
  return (
    <RequestForm
      {...exits}
      wish={toImport({ object: { provider, id }, state: choice?.state })}
      choices={(preview) => {
        // The list stays while the next preview loads, so that the keyboard keeps its place.
        const states = choice?.states ?? preview?.states ?? [];
        if (states.length < 2) return null;
        return (
          <label className="block">
            <span className="mb-1 block font-medium text-xs">The state that is to hold it</span>
            <select
              className="input"
              value={choice?.state ?? ''}
              onChange={({ target }) => setChoice({ state: target.value, states })}
            >
              <option value="" disabled>
                Choose a state
              </option>
              {states.map((state) => (
                <option key={state}>{state}</option>
              ))}
            </select>
          </label>
        );
      }}
    />
  );
}
