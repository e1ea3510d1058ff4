// Functions that read files, and that write or read JSON.
import { oncePerObject } from '../../../core/collections.ts';
import { explain } from '../../../core/failure.ts';
import { parseJson } from '../../parse/json.ts';
import type { SourceFile, Syntax } from '../../parse/syntax.ts';
import type { Reading } from '../run.ts';
import type { Scope } from '../scope.ts';
import type { Origin, Traced } from '../traced.ts';
import {
  asText,
  computed,
  elementOf,
  invalid,
  list,
  map,
  number,
  scalar,
  sensitiveIf,
  sortedEntries,
  unknown,
} from '../values.ts';
import type { Arguments, Definition } from './arguments.ts';

/** As `jsonencode` writes it. */
export function jsonOf(value: Traced): string {
  if (value.kind === 'list') return `[${value.items.map(jsonOf)}]`;
  if (value.kind === 'map') return `{${sortedEntries(value).map(([key, each]) => `${quoted(key)}:${jsonOf(each)}`)}}`;
  return value.kind === 'scalar' && typeof value.value === 'string' ? quoted(value.value) : (asText(value) ?? 'null');
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function fromJson(node: Syntax, fixed?: Origin): Traced {
  if (node.kind === 'tuple')
    return list(
      node.items.map((item) => fromJson(item, fixed)),
      fixed ?? { kind: 'written', node },
    );
  if (node.kind === 'object') {
    const pairs = node.items.map(({ key, value }) => [fromJson(key, fixed), fromJson(value, fixed)] as const);
    const entries = new Map(pairs.map(([key, value]) => [asText(key) ?? '', value]));
    return map(entries, fixed ?? { kind: 'written', node }, new Map(pairs.map(([key]) => [asText(key) ?? '', key])));
  }
  const origin = fixed ?? (node.kind === 'literal' ? { kind: 'written', node } : computed(node, 'jsondecode'));
  const value = node.kind === 'literal' ? node.value : null;
  return typeof value === 'number' ? number(value, origin) : scalar(value, origin);
}

function parsed(file: SourceFile, fixed?: Origin): Traced | undefined {
  try {
    return fromJson(parseJson(file), fixed);
  } catch (error) {
    explain(error);
    return undefined;
  }
}

const documentInFile = oncePerObject((file: SourceFile) => parsed(file));

/** What a JSON text holds. Its values are traced to `jsonencode`'s argument or into the file, where there is one. */
export function documentIn(text: Traced): Traced | undefined {
  const { origin } = text;
  let document: Traced | undefined;
  if (origin.kind === 'computed' && origin.by === 'jsonencode') document = origin.from[0];
  else if (origin.kind === 'file') document = documentInFile(origin.node.file);
  else if (text.kind === 'scalar' && typeof text.value === 'string') {
    document = parsed({ path: origin.node.file.path, text: text.value }, computed(origin.node, 'jsondecode', [text]));
  }
  return document && sensitiveIf(text.isSensitive, document);
}

/** A file that is not here may be made before Terraform runs, so even `try()` cannot tell. */
function contentOf<T>(args: Arguments, reading: Reading<T>): T {
  return 'content' in reading ? reading.content : args.unsupported(reading.reason);
}

const wholeFile = oncePerObject((file: SourceFile) =>
  scalar(file.text.normalize(), { kind: 'file', node: { file, start: 0, end: file.text.length } }),
);

function templateFile(args: Arguments): Traced {
  const { run } = args.scope;
  const variables = args.map(1);
  const scope: Scope = {
    run,
    resolve: (node) => {
      const value = variables.entries.get(node.name);
      return value
        ? elementOf(variables, value)
        : unknown(`the template is not given ${node.name}`, computed(node, 'reference'));
    },
  };
  return args.evaluate(contentOf(args, run.template(args.text(0))), scope);
}

export const DOCUMENT_FUNCTIONS: Readonly<Record<string, Definition>> = {
  base64encode: (args) =>
    args.result(btoa(Array.from(new TextEncoder().encode(args.text(0)), (byte) => String.fromCharCode(byte)).join(''))),
  file: (args) => wholeFile(contentOf(args, args.scope.run.text(args.text(0)))),
  fileexists: (args) => {
    const reading = args.scope.run.text(args.text(0));
    return args.result('reason' in reading && reading.isMissing ? false : Boolean(contentOf(args, reading)));
  },
  jsondecode: (args) => {
    if (args.known(0).origin.kind !== 'file') args.spend(args.text(0).length >> 2);
    return documentIn(args.at(0)) ?? invalid('this is not valid JSON', args.origin);
  },
  jsonencode: (args) => args.result(jsonOf(args.whollyKnown(0))),
  templatefile: templateFile,
};
