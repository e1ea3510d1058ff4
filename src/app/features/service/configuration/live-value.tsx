import type { ReactNode } from 'react';
import { count } from '../../../../core/text/words.ts';
import { isGroup, isSet, readableText } from '../../../../core/value/value.ts';
import { Badge } from '../../../components/badge.tsx';
import { Visible } from '../../../components/diff/pieces.tsx';
import { Remark, ValueView } from '../../../components/diff/value-view.tsx';
import { Hint } from '../../../components/hint.tsx';
import { Term } from '../../../components/term.tsx';
import { isMember, type TreeNode } from './tree.ts';

const LONGEST_LINE = 300;
const MOST_NAMES = 12;
const MOST_MATCHING_LINES = 5;

interface Props {
  node: TreeNode;
  isOpen: boolean;
  words: readonly string[];
}

/** A text that is folded until it is asked for, such as VCL. */
export function longTextOf({ value }: TreeNode): string | undefined {
  const text = readableText(value);
  return text && (text.trimEnd().includes('\n') || text.length > LONGEST_LINE) ? text : undefined;
}

/** What was read at a node, or why nothing was. */
export function LiveValue({ node, isOpen, words }: Props): ReactNode {
  const { parent, resource, unknown, notCompared, markCount, marks = [], children } = node;
  const below = markCount - marks.length;
  return (
    <>
      {!parent && resource.status === 'missing' && <Badge tone="danger">Deleted from the CDN</Badge>}
      {!parent && resource.status === 'unmanaged' && (
        <Badge>
          <Term name="unmanaged" />
        </Badge>
      )}
      {below > 0 && !isOpen && <Badge tone="warning">{count(below, 'difference')}</Badge>}
      {unknown === undefined ? (
        <Content node={node} isOpen={isOpen} words={words} />
      ) : (
        <p className="min-w-0 text-muted">
          <Badge>{children.some(({ value }) => value !== undefined) ? 'Partly unknown' : 'Unknown'}</Badge> {unknown}
        </p>
      )}
      {notCompared && (
        <Hint content={notCompared} showsOnPress>
          <button
            type="button"
            className="cursor-help rounded-sm text-muted underline decoration-dotted underline-offset-2"
          >
            not compared
          </button>
        </Hint>
      )}
    </>
  );
}

function Content({ node, isOpen, words }: Props): ReactNode {
  const { value, children, marks } = node;
  if (value === undefined) {
    if (!marks || children.length > 0) return null;
    const isRemoved = marks.some(({ difference }) => difference.kind === 'removed');
    return <Remark>{isRemoved ? 'not present' : 'no longer under this name'}</Remark>;
  }
  if (isMember(node)) return null;
  if (isGroup(value) || isSet(value)) return !isOpen && <Outline node={node} />;
  const long = longTextOf(node);
  if (long !== undefined && !isOpen) return <FoldedText text={long} words={words} />;
  return (
    <div className={`wrap-anywhere min-w-0 whitespace-pre-wrap font-mono ${long ? 'basis-full' : ''}`}>
      <ValueView value={value} />
    </div>
  );
}

function Outline({ node: { value, children } }: { node: TreeNode }): ReactNode {
  const present = children.filter((child) => child.value !== undefined);
  const names = present.slice(0, MOST_NAMES).map((child) => {
    const isPlain = isGroup(value) && typeof child.value !== 'object' && longTextOf(child) === undefined;
    return isPlain ? `${child.name} ${child.value}` : child.name;
  });
  return (
    <span className="w-0 min-w-24 flex-1 truncate font-mono text-muted">
      {present.length > MOST_NAMES && `(${present.length.toLocaleString()}) `}
      {names.join(', ')}
    </span>
  );
}

/** Its size, and the lines that the search found. */
function FoldedText({ text, words }: { text: string; words: readonly string[] }): ReactNode {
  const lines = text.trimEnd().split('\n');
  const found = [...lines.entries()].flatMap(([index, line]) => {
    const lower = line.toLowerCase();
    const at = words.map((word) => lower.indexOf(word)).find((one) => one >= 0);
    if (at === undefined) return [];
    const start = line.length > LONGEST_LINE ? Math.max(0, at - 40) : 0;
    return { number: index + 1, excerpt: line.slice(start, start + LONGEST_LINE).trim() };
  });
  return (
    <div className="min-w-0">
      <Remark>{lines.length > 1 ? count(lines.length, 'line') : count(text.length, 'character')}</Remark>
      {found.slice(0, MOST_MATCHING_LINES).map(({ number, excerpt }) => (
        <p key={number} className="wrap-anywhere font-mono">
          <span className="mr-2 text-muted">{number}</span>
          <Visible text={excerpt} />
        </p>
      ))}
      {found.length > MOST_MATCHING_LINES && (
        <p className="text-muted">and {count(found.length - MOST_MATCHING_LINES, 'more line')}</p>
      )}
    </div>
  );
}
