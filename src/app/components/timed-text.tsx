import { Fragment, type ReactNode } from 'react';
import { formatMoment, splitAtInstants } from '../lib/format.ts';
import { useTimeZone } from '../lib/preferences.ts';
import { Ago } from './ago.tsx';

/** A sentence from the server, with its times in the reader's zone. `hasAges` is for times that are past. */
export function TimedText({ text, hasAges }: { text: string; hasAges?: boolean }): ReactNode {
  useTimeZone();
  return splitAtInstants(text).map((part, index) =>
    typeof part === 'string' ? (
      part
    ) : (
      <Fragment key={index}>
        {formatMoment(part)}
        {hasAges && (
          <>
            {' '}
            (<Ago at={part} />)
          </>
        )}
      </Fragment>
    ),
  );
}
