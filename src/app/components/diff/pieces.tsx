import type { ReactNode } from 'react';
import type { Piece } from './compare-text.ts';

/** Text with its changed words marked in the surrounding tone. */
export function Pieces({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  return pieces.map(({ text, isChanged }, position) =>
    isChanged ? (
      <mark key={position} className="rounded-xs bg-tone-fill/30 font-semibold text-ink">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
