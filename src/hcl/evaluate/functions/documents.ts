// Functions that read files, JSON and YAML.
import { oncePerObject } from '../../../core/collections.ts';
import type { SourceFile } from '../../parse/syntax.ts';
import { documentIn } from '../json-documents.ts';
import type { Reading } from '../run.ts';
import type { Scope } from '../scope.ts';
import type { Traced } from '../traced.ts';
import { asText, computed, elementOf, invalid, scalar, sortedEntries, unknown } from '../values.ts';
import { yamlIn } from '../yaml-documents.ts';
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

const yamlInFile = oncePerObject((file: SourceFile) => yamlIn(file));
/** It is parsed without a pause. */
const LONGEST_YAML = 256 * 1024;

function yamlDecode(args: Arguments): Traced {
  const [text, { origin }] = [args.text(0), args.at(0)];
  if (text.length > LONGEST_YAML) args.unsupported('it is read from more YAML than the limit allows');
  if (origin.kind === 'file') return yamlInFile(origin.node.file);
  args.spend(text.length);
  return yamlIn({ path: '', text }, args.origin);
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
  yamldecode: yamlDecode,
};
