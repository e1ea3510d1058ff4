import { EyeOff, Hourglass } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { isBlank, isGroup, isSecret, isSet, isUnknown, isUnreadable, type Value } from '../../../core/value/value.ts';
import { Capped, MoreButton } from '../capped.tsx';
import { Windowed } from '../windowed.tsx';
import { fieldsOf } from './outline.ts';
import { Visible } from './pieces.tsx';
import { languageOf, type Token, tokensByLine } from './syntax.ts';

const LINES_AT_FIRST = 12;

/** Words about a value, set apart so that they are never taken for the value itself. */
export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <span className="inline-flex items-center gap-1.5 font-sans text-muted italic">{children}</span>;
}

export function SecretRemark({ children }: { children: string }): ReactNode {
  return (
    <Remark>
      <EyeOff className="size-3" />
      {children}
    </Remark>
  );
}

export function ValueView({ value }: { value: Value | undefined }): ReactNode {
  if (value === undefined) return <Remark>not present</Remark>;
  if (value === '') return <Remark>empty string</Remark>;
  if (isUnknown(value))
    return (
      <Remark>
        <Hourglass className="size-3" />
        known after apply
      </Remark>
    );
  if (isSecret(value)) return value.text ? <Text text={value.text} /> : <SecretRemark>secret</SecretRemark>;
  if (isUnreadable(value)) return <SecretRemark>{`Not readable. ${value.reason}`}</SecretRemark>;
  if (isSet(value)) return isBlank(value) ? <Remark>none</Remark> : <Lines lines={value.members} />;
  if (!isGroup(value)) return <Text text={String(value)} />;
  const fields = fieldsOf(value).filter(([, inner]) => !isBlank(inner));
  if (fields.length === 0) return <Remark>present, with no field set</Remark>;
  return (
    <Capped items={fields} limit={12}>
      {(shown) => (
        <dl className="grid grid-cols-[fit-content(55%)_minmax(0,1fr)] gap-x-3">
          {shown.map(([name, inner]) => (
            <div key={name} className="contents">
              <dt className="text-muted">
                <Visible text={name} />
              </dt>
              <dd className={isGroup(inner) ? 'col-span-2 pl-3' : undefined}>
                <ValueView value={inner} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Capped>
  );
}

function Text({ text }: { text: string }): ReactNode {
  const tokens = useMemo(() => tokensByLine(text, languageOf(text)), [text]);
  return <Lines lines={text.split('\n')} tokens={tokens} isIndented={text.includes('\n')} />;
}

interface LinesProps {
  lines: readonly string[];
  tokens?: readonly Token[][];
  isIndented?: boolean;
}

function Lines({ lines, tokens, isIndented }: LinesProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  if (lines.length === 1) return <Visible text={lines[0] ?? ''} tokens={tokens?.[0]} />;
  const shown = [...lines.keys()].slice(0, isWhole ? undefined : LINES_AT_FIRST);
  return (
    <>
      <Windowed items={shown} label="Lines" rowHeight={20} className="*:min-h-5" keyOf={Number}>
        {(index) => <Visible text={lines[index] ?? ''} tokens={tokens?.[index]} isIndented={isIndented} />}
      </Windowed>
      {shown.length < lines.length && (
        <MoreButton onClick={() => setWhole(true)}>Show all {lines.length.toLocaleString()} lines</MoreButton>
      )}
    </>
  );
}
