import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Capped } from '../../components/capped.tsx';
import { Checkbox } from '../../components/checkbox.tsx';
import { Dropdown } from '../../components/dropdown.tsx';
import type { Choice } from './facets.ts';

const MOST_WITHOUT_SEARCH = 8;

interface Props {
  title: string;
  choices: readonly Choice[];
  counts: ReadonlyMap<string, number>;
  chosen: readonly string[];
  onToggle(value: string): void;
  onClear(): void;
}

export function FacetMenu(props: Props): ReactNode {
  const { title, choices, chosen, onClear } = props;
  const labels = choices.filter(({ value }) => chosen.includes(value)).map(({ label }) => label);
  const button = {
    'aria-label': labels.length > 0 ? `${title}: ${labels.join(', ')}` : title,
    className: clsx(
      'flex h-8 items-center gap-1 rounded-md border px-2 font-medium max-sm:flex-auto max-sm:justify-center sm:px-2.5',
      labels.length > 0 ? 'border-accent text-accent' : 'border-line-strong hover:bg-sunken',
    ),
    children: (
      <>
        {title}
        {labels.length > 0 && <span className="max-w-32 truncate font-normal text-ink">{labels[0]}</span>}
        {labels.length > 1 && <span className="font-normal text-ink">+{labels.length - 1}</span>}
        <ChevronDown className="size-3.5 text-muted max-sm:hidden" />
      </>
    ),
  };
  return (
    <Dropdown button={button} label={`Filter by ${title}`} align="start">
      {(close) => (
        <>
          <Choices {...props} />
          {chosen.length > 0 && (
            <button
              type="button"
              className="link border-t px-3 py-2 -outline-offset-2"
              onClick={() => {
                onClear();
                close();
              }}
            >
              Clear
            </button>
          )}
        </>
      )}
    </Dropdown>
  );
}

function Choices({ title, choices, counts, chosen, onToggle }: Props): ReactNode {
  const [text, setText] = useState('');
  const matching = choices.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()));
  return (
    <>
      {choices.length > MOST_WITHOUT_SEARCH && (
        <div className="border-b p-2">
          <input
            aria-label={`Find a ${title.toLowerCase()}`}
            placeholder={`Find a ${title.toLowerCase()}`}
            className="input"
            onChange={(event) => setText(event.target.value)}
          />
        </div>
      )}
      <div className="overflow-y-auto p-1">
        {matching.length === 0 && <p className="px-2 py-1.5 text-muted">Nothing has that name.</p>}
        <Capped items={matching} limit={100}>
          {(shown) =>
            shown.map(({ value, label, tone }) => (
              // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input.
              <label
                key={value}
                className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 hover:bg-sunken"
              >
                <Checkbox checked={chosen.includes(value)} onChange={() => onToggle(value)} />
                {tone && <span data-tone={tone} className="size-2 shrink-0 rounded-full bg-tone-fill" />}
                <span className={clsx('wrap-anywhere flex-1', !counts.get(value) && 'text-muted')}>{label}</span>
                <span className="text-muted text-xs tabular-nums">{(counts.get(value) ?? 0).toLocaleString()}</span>
              </label>
            ))
          }
        </Capped>
      </div>
    </>
  );
}
