import { Fragment, type ReactNode } from 'react';
import { formatMoment, splitAtInstants } from '../lib/format.ts';
import { useTimeZone } from '../lib/preferences.ts';
import { Ago } from './ago.tsx';

/** A sentence from the server, whose ISO times are shown in the reader's zone and with their age. */
export function TimedText({ text }: { text: string }): ReactNode {
  useTimeZone();
  return splitAtInstants(text).map((part, index) =>
    typeof part === 'string' ? (
      part
    ) : (
      <Fragment key={index}>
        {formatMoment(part)} (<Ago at={part} />)
      </Fragment>
    ),
  );
}
