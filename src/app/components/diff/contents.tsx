// Deep values, such as a rule with its behaviors and its children. They are named in a line, and shown on request.
import { type ReactNode, useState } from 'react';
import { type Group, isBlank, isGroup, isSet, type Value } from '../../../core/value/value.ts';
import { Capped } from '../capped.tsx';
import { Chevron } from '../chevron.tsx';
import { fieldsOf, isDeep, outlineOf } from './outline.ts';
import { ValueView } from './value-view.tsx';

export function FoldedValue({ value, name }: { value: Group; name?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="font-sans">
      <button
        type="button"
        aria-expanded={isOpen}
        className="group/fold flex w-full gap-1 rounded-sm text-left"
        onClick={() => setOpen(!isOpen)}
      >
        <Chevron isOpen={isOpen} className="mt-0.75 text-accent" />
        <span className="line-clamp-2 group-hover/fold:underline">
          {name && <span className="mr-1 font-semibold">{name} </span>}
          <span className={name && 'text-muted'}>{outlineOf(value)}</span>
        </span>
      </button>
      {isOpen && (
        <div className="mt-1 ml-1.5 border-line-strong border-l pl-3">
          <Contents value={value} />
        </div>
      )}
    </div>
  );
}

/** Its own fields on one line, then each collection with a line for each element, then what is deep, still folded. */
export function Contents({ value }: { value: Value | undefined }): ReactNode {
  if (!isGroup(value)) return <ValueView value={value} />;
  const groups = fieldsOf(value).flatMap(([name, inner]) =>
    isGroup(inner) && !isBlank(inner) ? [{ name, inner }] : [],
  );
  return (
    <div className="space-y-1.5 font-mono">
      <Settings value={value} />
      <Capped items={groups} limit={20}>
        {(shown) =>
          shown.map(({ name, inner }) =>
            isDeep(inner) ? (
              <FoldedValue key={name} name={name} value={inner} />
            ) : (
              <Collection key={name} name={name} value={inner} />
            ),
          )
        }
      </Capped>
    </div>
  );
}

function Collection({ name, value }: { name: string; value: Group }): ReactNode {
  const elements = fieldsOf(value).flatMap(([key, inner]) => (isGroup(inner) ? [{ key, inner }] : []));
  return (
    <div>
      <p className="font-medium font-sans text-muted">{name}</p>
      <div className="pl-3">
        <Settings value={value} />
        <Capped items={elements} limit={20}>
          {(shown) =>
            shown.map(({ key, inner }) => (
              <div key={key} className="gap-x-4 @3xl:flex">
                <p className="shrink-0 font-semibold @3xl:w-60">{key}</p>
                <div className="min-w-0 @max-3xl:pl-3">
                  <Settings value={inner} />
                </div>
              </div>
            ))
          }
        </Capped>
      </div>
    </div>
  );
}

/** A group's plain fields. `false` and 0 are shown: in a behavior they can be the whole point. */
function Settings({ value }: { value: Group }): ReactNode {
  const fields = fieldsOf(value).filter(([, inner]) => !isGroup(inner) && inner !== '');
  return (
    <Capped items={fields} limit={20}>
      {(shown) => (
        <dl className="flex flex-wrap gap-x-4 empty:hidden">
          {shown.map(([name, inner]) => (
            <div key={name} className="flex min-w-0 flex-wrap gap-x-1.5">
              <dt className="text-muted">{name}</dt>
              <dd className="min-w-0">
                <ValueView value={isSet(inner) && !isBlank(inner) ? inner.members.join(', ') : inner} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Capped>
  );
}
