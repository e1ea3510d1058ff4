import type { ReactNode } from 'react';
import { formatExactly } from '../lib/format.ts';
import { useTimeZone } from '../lib/preferences.ts';
import { useAge } from '../lib/server-clock.ts';

export function Ago({ at }: { at: number }): ReactNode {
  useTimeZone();
  return (
    <time dateTime={new Date(at).toISOString()} title={formatExactly(at)} className="whitespace-nowrap">
      {useAge(at)}
    </time>
  );
}

export function LastGoodRead({ at }: { at: number | undefined }): ReactNode {
  if (at === undefined) return 'No good read yet';
  return (
    <>
      Last good read <Ago at={at} />
    </>
  );
}
