import type { ReactNode } from 'react';
import type { Tone } from '../../lib/status.ts';
import { Hint } from '../hint.tsx';
import { Patterns, TEXTURES, type Texture, TexturedBox } from './textures.tsx';

export function Swatch({ tone }: { tone: Tone }): ReactNode {
  return <span data-tone={tone} className="size-2.5 shrink-0 rounded-xs bg-tone-fill" />;
}

export interface LegendItem {
  label: string;
  meaning?: string;
  symbol: ReactNode;
}

export function toneItem({ label, tone }: { label: string; tone: Tone }): LegendItem {
  return { label, symbol: <Swatch tone={tone} /> };
}

/** An item for each texture that is in use. */
export function textureItems(used: readonly Texture[]): LegendItem[] {
  return [...new Set(used)].sort().flatMap((texture) => {
    if (texture === 'solid') return [];
    const symbol = (
      <svg aria-hidden data-tone="neutral" viewBox="0 -6 16 12" className="h-3 w-4">
        <Patterns />
        <TexturedBox texture={texture} x={0} width={16} height={12} />
      </svg>
    );
    return { ...TEXTURES[texture], symbol };
  });
}

export function Legend({ items }: { items: readonly LegendItem[] }): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-3 gap-y-1">
      {items.map(({ label, meaning, symbol }) => (
        <li key={label} className="flex items-center gap-1.5">
          {symbol}
          {meaning ? (
            <Hint content={`${meaning}.`} showsOnPress>
              <button
                type="button"
                className="min-h-6 cursor-help rounded-sm underline decoration-current/50 decoration-dotted underline-offset-2"
              >
                {label}
              </button>
            </Hint>
          ) : (
            label
          )}
        </li>
      ))}
    </ul>
  );
}
