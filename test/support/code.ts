// Hostile text, and a way to run generated Pulumi code without Pulumi.
import fc from 'fast-check';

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
