// Hostile text, a folder of code, and a way to run generated Pulumi code without Pulumi.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { memoryTree } from '../../src/core/code/memory-tree.ts';
import { parseJson } from '../../src/core/value/json.ts';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { MemoryRepository } from '../../src/repositories/memory.ts';

const PIECES = [
  ...['${', '%{', '$${', '%%{', '$', '%', '{', '}', '~}', `\${var.x}`, '%{ if true }', '"', "'", '`', '\\', '\\n'],
  ...['\n', '\n', '\r', '\t', '\0', '\u2028', '\u202e', '\u00a0', '\ufeff', '😀', ' ', 'a', '#', '//', '/*', '*/'],
  ...['EOT', '\nEOT\n', '\n  EOT_\n', '<<EOT', '__proto__', 'for', 'null', '$(id)', ';'],
];

const textOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

/** Half of it can be written as a heredoc or a template literal. */
export const hostileText = fc.oneof(
  textOf(PIECES),
  textOf(PIECES.filter((piece) => !/(?![\n ])[\p{C}\p{Z}]/u.test(piece))).map((text) => `a\nb${text}`),
);

export const SEED = 20_261_225;

/** The class, name and arguments of the one resource that the code makes. A secret is `{ secret: key }`. */
export function evaluate({ code, declarations = '' }, read = (secret) => ({ secret })) {
  const made = [];
  const namespace = (path) =>
    new Proxy(class {}, {
      get: (_, name) => namespace([...path, name]),
      construct: (_, [name, args]) => made[made.push({ class: path.join('.'), name, args }) - 1],
    });
  class Config {
    requireSecret = read;
    requireSecretObject = read;
  }
  const libraries = ['fastly', 'akamai', 'azure', 'azure_native'];
  const program = `"use strict";\n${declarations}\n${code}`.replaceAll(
    'requireSecretObject<string[]>',
    'requireSecretObject',
  );
  new Function('pulumi', ...libraries, program)(
    { Config, jsonStringify: JSON.stringify, interpolate: (raw, ...values) => String.raw({ raw }, ...values) },
    ...libraries.map((library) => namespace([library])),
  );
  if (made.length !== 1) throw new Error(`The code made ${made.length} resources`);
  return made[0];
}

/** Each file's text, by its path from the folder. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

function bodyOf(attributes, indent): string {
  const lines = Object.entries(attributes).flatMap(([name, value]) => {
    if (Array.isArray(value) && value.length > 0 && value.every(isObject))
      return value.map((block) => `${indent}${name} {\n${bodyOf(block, `${indent}  `)}${indent}}\n`);
    if (value == null || (Array.isArray(value) && value.length === 0)) return [];
    const document = typeof value === 'string' && /^[{[]/.test(value) ? parseJson(value) : undefined;
    const written = JSON.stringify(document ?? value, null, 2).replaceAll('\n', `\n${indent}`);
    const escaped = written.replace(/([$%])\{/g, '$1$1{');
    return `${indent}${name} = ${document ? `jsonencode(${escaped})` : escaped}\n`;
  });
  return lines.join('');
}

/** Code that spells out all that these resources of a state hold. */
export function codeOfState(resources): string {
  return resources
    .map(({ type, name, instances }) => `resource "${type}" "${name}" {\n${bodyOf(instances[0].attributes, '  ')}}\n`)
    .join('\n');
}

/** The resources as a state would have them once this code is applied. */
export async function stateOfCode(files, resources) {
  const code = await loadCode(memoryTree(files), { module: '.', varFiles: [] });
  return resources.flatMap((resource) => {
    const asked = code.valueAt(`${resource.type}.${resource.name}`, []);
    if (asked.status === 'unknown') throw new Error(asked.reason);
    if (asked.status === 'absent') return [];
    const [instance] = resource.instances;
    return { ...resource, instances: [{ ...instance, attributes: withBlanks(asked.value, instance.attributes) }] };
  });
}

/** A state records what code leaves out as blank. */
function withBlanks(asked, like) {
  if (Array.isArray(asked) && Array.isArray(like)) return asked.map((one) => withBlanks(one, like[0]));
  if (!isObject(asked) || !isObject(like)) return asked;
  const blanks = Object.entries(like).flatMap(([name, value]) =>
    value === null || Array.isArray(value) ? [[name, value && []]] : [],
  );
  const given = Object.entries(asked).map(([name, value]) => [name, withBlanks(value, like[name])]);
  return Object.fromEntries([...blanks, ...given]);
}

/** Gives the world a repository with the code of these resources. `apply` merges a patch, and writes state from it. */
export function withCode(world, resources) {
  const repository = new MemoryRepository({ 'main.tf': codeOfState(resources) });
  world.restart({ code: [codeOfAll(repository)] });
  const merge = ({ files }) => repository.commit(Object.fromEntries(files.map(({ path, after }) => [path, after])));
  return { repository, merge, apply: async () => world.writeState(await stateOfCode(repository.files, resources)) };
}
