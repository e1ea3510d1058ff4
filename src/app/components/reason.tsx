import { type ReactNode, useState } from 'react';

const LONGEST_AT_FIRST = 200;

/** Someone's own words. A long one is cut short until asked for, so that it crowds nothing out. */
export function Reason({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const characters = [...text];
  const isLong = characters.length > LONGEST_AT_FIRST;
  return (
    <>
      <q className="wrap-anywhere italic">
        {isLong && !isWhole ? `${characters.slice(0, LONGEST_AT_FIRST).join('')}…` : text}
      </q>
      {isLong && (
        <button
          type="button"
          aria-expanded={isWhole}
          className="link ml-1.5 text-xs"
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? 'Show less' : 'Show the whole reason'}
        </button>
      )}
    </>
  );
}
