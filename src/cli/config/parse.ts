// Errors give the line and the key, and never a value: someone may have pasted a secret.

import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type YAMLError } from 'yaml';
import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { versionFound } from '../../core/file-form.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { Configuration } from './schema.ts';

const MOST_PROBLEMS = 10;
const QUOTE_GLOBS = 'A value that starts with * must be in quotes.';

const SYNTAX: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  DUPLICATE_KEY: 'This key is there twice.',
  MULTIPLE_DOCS: 'The file must hold one YAML document.',
  BAD_ALIAS: QUOTE_GLOBS,
  BAD_INDENT: 'The indentation does not line up, or a bracket is not closed.',
  BAD_DQ_ESCAPE: 'Put a value with backslashes in single quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'The indentation does not line up, or a value with ": " in it is not in quotes.',
};

const EXPECTED: Readonly<Record<string, string>> = {
  string: 'text; put it in quotes if it looks like a number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'keys with values',
  record: 'keys with values',
};

interface Problem {
  offset: number;
  message: string;
}

export function parseConfiguration(text: string, fileName: string): Configuration {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, logLevel: 'error' });
  const refuse = (problems: Problem[]): never => {
    const lines = problems
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => `${fileName}:${lineCounter.linePos(offset).line}: ${message}`);
    throw new Failure([...new Set(lines)].slice(0, MOST_PROBLEMS).join('\n'));
  };

  const [syntax] = [...unquotedGlobs(document), ...document.errors.map(syntaxProblem)];
  if (syntax) refuse([syntax]);
  // Before its keys, since those of another version would all be called wrong.
  const version = document.get('version');
  if (version !== undefined && version !== 1) {
    const message = `The file has ${versionFound(version)}, and this release reads version 1.`;
    refuse([{ offset: offsetOf(['version'], document), message }]);
  }
  const result = Configuration.safeParse(document.toJS() ?? {}, { error: wordingFor });
  const problems = result.success
    ? [
        ...typographicQuotes(document),
        ...repeatedNames(result.data, document),
        ...strayLabels(result.data, document),
        ...approvalWithoutPeople(result.data, document),
      ]
    : result.error.issues.flatMap((issue) => problemsIn(issue, document));
  return result.success && problems.length === 0 ? result.data : refuse(problems);
}

function syntaxProblem({ code, pos: [offset] }: YAMLError): Problem {
  return {
    offset,
    message: `This is not valid YAML. ${SYNTAX[code] ?? 'Check its indentation, quotes and brackets.'}`,
  };
}

/** YAML takes `*-staging` for a reference to an anchor. */
function unquotedGlobs(document: Document): Problem[] {
  const problems: Problem[] = [];
  visit(document, {
    Alias: (_key, alias) =>
      void (alias.resolve(document) ?? problems.push({ offset: alias.range?.[0] ?? 0, message: QUOTE_GLOBS })),
  });
  return problems;
}

/** They are valid YAML, and would make a glob that silently matches nothing. */
function typographicQuotes(document: Document): Problem[] {
  const problems: Problem[] = [];
  visit(document, {
    Scalar: (_key, { type, value, range }) => {
      if (type === 'PLAIN' && /^[“”„‘’].*[“”‘’]$/.test(String(value)))
        problems.push({ offset: range?.[0] ?? 0, message: 'Use straight quotes, not typographic ones.' });
    },
  });
  return problems;
}

function repeatedNames({ connections, sources, notifications }: Configuration, document: Document): Problem[] {
  const names = {
    connections: (connections ?? []).map(({ name, provider }) => name ?? provider),
    sources: (sources ?? []).map(({ name }) => name),
    'notifications.channels': (notifications?.channels ?? []).map(({ name, type }) => name ?? type),
  };
  return Object.entries(names).flatMap(([key, list]) =>
    list.flatMap((name, index) =>
      name !== undefined && list.indexOf(name) < index
        ? [
            {
              offset: offsetOf([...key.split('.'), index], document),
              message: `${key}[${index}] needs a name of its own.`,
            },
          ]
        : [],
    ),
  );
}

/** A mistyped label would leave a channel deaf, a role useless, or a repair without its approval. */
function strayLabels({ labels, notifications, sign_in, approval }: Configuration, document: Document): Problem[] {
  const uses = [
    ...(notifications?.channels ?? []).map((channel, index) => ({
      at: ['notifications', 'channels', index, 'labels'],
      globs: channel.labels,
    })),
    ...(sign_in?.roles ?? []).map((role, index) => ({ at: ['sign_in', 'roles', index, 'labels'], globs: role.labels })),
    { at: ['approval'], globs: approval },
  ];
  return uses.flatMap(({ at, globs }) =>
    (globs ?? []).flatMap((glob, index) => {
      if (matchesAny([glob], ...Object.keys(labels ?? {}))) return [];
      const message = `${z.core.toDotPath([...at, index])} matches none of the labels that the top-level labels key defines.`;
      return [{ offset: offsetOf([...at, index], document), message }];
    }),
  );
}

function approvalWithoutPeople({ approval, sign_in }: Configuration, document: Document): Problem[] {
  const message = 'approval needs sign_in: with one access token, nobody can be a second person.';
  return approval?.length && !sign_in ? [{ offset: offsetOf(['approval'], document), message }] : [];
}

function wordingFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type')
    return issue.input == null
      ? issue.input === null
        ? 'has no value'
        : 'is missing'
      : `must be ${EXPECTED[issue.expected] ?? `a ${issue.expected}`}. It is ${kindOf(issue.input)}`;
  if (issue.code === 'too_small') return 'must not be empty';
  if (issue.code === 'invalid_value') return `must be ${issue.values.join(' or ')}`;
  if (issue.code === 'invalid_union' && Array.isArray(issue.options))
    return `must be one of ${issue.options.join(', ')}`;
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject)
    return `The keys here are ${Object.keys(issue.inst.shape).join(', ')}`;
  return undefined;
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return { string: 'text', number: 'a number', boolean: 'true or false' }[typeof value as string] ?? 'keys with values';
}

function problemsIn(issue: z.core.$ZodIssue, document: Document): Problem[] {
  const at = (path: PropertyKey[], message: string): Problem => ({
    offset: offsetOf(path, document),
    message: `${z.core.toDotPath(path) || 'The file'} ${message}.`,
  });
  if (issue.code !== 'unrecognized_keys') return [at(issue.path, issue.message)];
  return issue.keys.map((key) => at([...issue.path, key], `is not a key that Driftline knows. ${issue.message}`));
}

/** Where the key at `path` is or, if it is missing, the nearest one above it. */
function offsetOf(path: readonly PropertyKey[], document: Document): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(path.slice(0, -1), document);
}
