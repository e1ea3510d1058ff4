import type { ReactNode } from 'react';
import { TERMS } from '../../../core/text/terms.ts';

export const HATCH_FILL = 'url(#hatch)';
/** Reconstructed time is dotted: with holes in a colour, and with specks where there is none. */
export const DOTS_FILL = 'url(#dots)';
export const STIPPLE_FILL = 'url(#stipple)';

/** How a stretch of a band is drawn. Colour says how bad it was, and this says how it stood or how it is known. */
export type Texture = 'solid' | 'gap' | 'reconstructed' | 'provisional' | 'absorbed' | 'held';

export const TEXTURES: Record<Exclude<Texture, 'solid'>, { label: string; meaning: string }> = {
  provisional: { label: 'Possibly an apply', meaning: 'An apply may have been running, so nobody was alerted' },
  absorbed: { label: TERMS.absorbed.label, meaning: 'A refresh copied the change into state' },
  held: { label: 'Held', meaning: 'Someone said that it is deliberate for now' },
  reconstructed: {
    label: TERMS.reconstructed.label,
    meaning: 'No scan saw it, so a change that left no record is missing',
  },
  gap: { label: 'No good read', meaning: 'Driftline does not know how it stood' },
};

export function Patterns(): ReactNode {
  return (
    <defs>
      <pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width="1" height="4" className="fill-line-strong" />
      </pattern>
      <pattern id="dots" width="4" height="4" patternUnits="userSpaceOnUse">
        <circle cx="2" cy="2" r="1" className="fill-surface" />
      </pattern>
      <pattern id="stipple" width="4" height="4" patternUnits="userSpaceOnUse">
        <circle cx="0.75" cy="0.75" r="0.6" className="fill-line-strong" />
      </pattern>
    </defs>
  );
}

interface Props {
  texture: Texture;
  x: number;
  width: number;
  height: number;
}

/** A box in the surrounding tone, centred on y = 0. */
export function TexturedBox({ texture, x, width, height }: Props): ReactNode {
  const box = { x, y: -height / 2, width, height, rx: 2 };
  const inset = { ...box, x: x + 0.5, y: box.y + 0.5, width: Math.max(width - 1, 0), height: height - 1 };
  switch (texture) {
    case 'solid':
      return <rect {...box} className="fill-tone-fill" />;
    case 'gap':
      return <rect {...inset} fill={HATCH_FILL} className="stroke-line-strong" />;
    case 'provisional':
      return <rect {...inset} strokeDasharray="3 2" className="fill-tone-wash stroke-tone" />;
    case 'held':
      return <rect {...inset} className="fill-tone-fill/30 stroke-tone-fill" />;
    case 'absorbed':
      return (
        <>
          <rect {...box} className="fill-tone-fill" />
          <rect x={x} y={-height / 8} width={width} height={height / 4} className="fill-surface" />
        </>
      );
    case 'reconstructed':
      return (
        <>
          <rect {...box} className="fill-tone-fill/75" />
          <rect {...box} fill={DOTS_FILL} />
        </>
      );
  }
}
