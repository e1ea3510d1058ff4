import type { ReactNode } from 'react';
import type { Piece } from './compare-text.ts';
import { type Span, spansOf } from './spans.ts';
import type { Token } from './syntax.ts';
import './diff.css';

interface Props {
  pieces: readonly Piece[];
  tokens?: readonly Token[];
  /** It is a line of a longer text, so spaces at its start are no surprise. */
  isIndented?: boolean;
}

/** One line, with its changed words marked in the surrounding tone, its syntax coloured and nothing invisible. */
export function Pieces({ pieces, tokens = [], isIndented = false }: Props): ReactNode {
  return spansOf(pieces, tokens, isIndented).map((span) =>
    span.isChanged ? (
      <mark key={span.from} className="bg-tone-fill/30 font-semibold text-ink">
        <SpanView span={{ ...span, syntax: undefined }} />
      </mark>
    ) : (
      <SpanView key={span.from} span={span} />
    ),
  );
}

/** Configuration text that is not being compared with any other. */
export function Visible({ text, ...props }: Omit<Props, 'pieces'> & { text: string }): ReactNode {
  return <Pieces pieces={[{ text, isChanged: false }]} {...props} />;
}

function SpanView({ span: { text, syntax, invisible, isChanged } }: { span: Span }): ReactNode {
  if (!invisible) return syntax ? <span data-syntax={syntax}>{text}</span> : text;
  const { label, name } = invisible;
  // Reading out every tab of an indented file would drown the rest.
  if (text === '\t' && !isChanged) return <span data-invisible="tab">{text}</span>;
  return (
    <span role="img" aria-label={name} title={name} data-invisible={label ? 'named' : text === '\t' ? 'tab' : 'space'}>
      {label ?? text}
    </span>
  );
}
