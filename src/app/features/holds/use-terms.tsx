import { type ReactNode, useId, useState } from 'react';
import type { HoldRequest } from '../../../api/holds.ts';
import { HOLD_TOO_LONG, LONGEST_HOLD_DAYS } from '../../../core/limits.ts';
import { DAY, HOUR } from '../../../core/time/clock.ts';
import { TextField } from '../../components/text-field.tsx';
import { formatMoment, fromDateTimeField } from '../../lib/format.ts';
import { useTimeZone } from '../../lib/preferences.ts';
import { useSession } from '../../lib/queries.ts';
import { serverNow } from '../../lib/server-clock.ts';

type Terms = Pick<HoldRequest, 'owner' | 'reason' | 'until'>;
type End = number | 'custom' | 'change';

const ENDS: readonly { end: End; label: string }[] = [
  { end: HOUR, label: '1 hour' },
  { end: 4 * HOUR, label: '4 hours' },
  { end: DAY, label: '1 day' },
  { end: 7 * DAY, label: '1 week' },
  { end: 'custom', label: 'Until a time' },
  { end: 'change', label: 'Until the value changes' },
];

/** Whose hold it is, why, and until when. `terms` is absent until the fields are complete. */
export function useTerms({ hasValues }: { hasValues: boolean }): { terms?: Terms; fields: ReactNode } {
  const actor = useSession().data?.actor;
  const zone = useTimeZone() === 'utc' ? 'UTC' : 'local time';
  const group = useId();
  const [owner, setOwner] = useState('');
  const [reason, setReason] = useState('');
  const [end, setEnd] = useState<End>(4 * HOUR);
  const [time, setTime] = useState('');

  const until = end === 'change' ? end : end === 'custom' ? fromDateTimeField(time) : serverNow() + end;
  const objection = objectionTo(until, hasValues);
  const isComplete = reason.trim() !== '' && !objection;
  const fields = (
    <>
      <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
        <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
        <TextField label="Owner" placeholder={actor} maxLength={200} value={owner} onChange={setOwner} />
      </div>
      <fieldset className="min-w-0 space-y-2">
        <legend className="mb-1 font-medium text-xs">How long</legend>
        <div className="grid grid-cols-4 gap-1.5">
          {ENDS.map((option) => (
            <label
              key={option.label}
              className="relative flex min-h-8 items-center justify-center rounded-md border border-line-strong px-1 text-center font-medium text-xs outline-accent outline-offset-1 nth-[n+5]:col-span-2 hover:bg-sunken has-checked:border-accent has-checked:text-accent has-checked:ring-1 has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name={group}
                checked={option.end === end}
                onChange={() => setEnd(option.end)}
                className="absolute inset-0 cursor-pointer appearance-none outline-none"
              />
              {option.label}
            </label>
          ))}
        </div>
        {end === 'custom' && (
          <TextField
            label={`End, in ${zone}, within a year`}
            type="datetime-local"
            required
            value={time}
            onChange={setTime}
          />
        )}
        <p aria-live="polite" data-tone={objection ? 'warning' : 'neutral'} className="text-tone text-xs">
          {objection ?? describeEnd(until)}
        </p>
      </fieldset>
    </>
  );
  return { fields, terms: isComplete ? { owner: owner.trim() || undefined, reason, until } : undefined };
}

function objectionTo(until: Terms['until'], hasValues: boolean): string | undefined {
  if (until === 'change') return hasValues ? undefined : 'It covers nothing now, so there is no value to watch.';
  if (until > serverNow() + LONGEST_HOLD_DAYS * DAY) return HOLD_TOO_LONG;
  return until > serverNow() ? undefined : 'Choose a time in the future.';
}

function describeEnd(until: Terms['until']): string {
  return until === 'change'
    ? 'It covers only what is open now, and ends when a live value changes again or is put right.'
    : `It ends ${formatMoment(until)}.`;
}
