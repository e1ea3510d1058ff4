// A resource's changed members as HCL or as Pulumi TypeScript, with the declarations of the secrets that they use.
import { siteOf } from './address.ts';
import { hclTemplate, heredoc, quoteHcl } from './hcl-strings.ts';
import type { Edit } from './keeping.ts';
import { asJson, comment, type Grammar, print } from './print.ts';
import { type Member, mapping, partial, type Variable } from './syntax.ts';
import { interpolated, isProse, type Names, quoteJs, templateLiteral } from './text.ts';

export interface Header {
  /** A Terraform type, or a Pulumi token. */
  type: string;
  name: string;
}

export interface Printed {
  code: string;
  /** Present when the code uses secrets. */
  declarations?: string;
}

/** In the language of the state that manages the resource. */
export function printEdit({ resource, members }: Edit, names: Names): Printed & { language: 'hcl' | 'typescript' } {
  const site = siteOf(resource);
  const [language, printer] =
    site.tool === 'pulumi' ? (['typescript', printTypeScript] as const) : (['hcl', printHcl] as const);
  if (members) return { language, ...printer(site, members, names) };
  const removal = `Remove ${resource.address}, and whatever refers to it.`;
  return { language, code: comment(removal, { comment: site.tool === 'pulumi' ? '//' : '#' }) };
}

const HCL_TYPES = { string: 'string', number: 'number', bool: 'bool', list: 'list(string)' };
const HCL_KEYWORDS = ['for', 'null', 'true', 'false'];

export function printHcl({ type, name }: Header, members: Member[], names: Names): Printed {
  const declarations: string[] = [];
  const grammar: Grammar = {
    comment: '#',
    hasBlocks: true,
    assign: ' =',
    separator: '',
    key: (key) => (isIdentifier(key) && !HCL_KEYWORDS.includes(key) ? key : quoteHcl(key)),
    quote: quoteHcl,
    prose: heredoc,
    template: hclTemplate,
    json: (document, indent) => `jsonencode(${print(document, asJson(grammar), indent)})`,
    reference: ({ type, name, key }) => `${type}.${name}${key === undefined ? '' : `[${print(key, grammar)}]`}.id`,
    variable: ({ path, type }) => {
      const variable = names.from([name, ...path]);
      declarations.push(`variable "${variable}" {\n  type      = ${HCL_TYPES[type]}\n  sensitive = true\n}`);
      return `var.${variable}`;
    },
  };
  const code = `resource ${quoteHcl(type)} ${quoteHcl(name)} ${print(partial(mapping(members)), grammar)}`;
  return { code, declarations: declarations.join('\n\n') || undefined };
}

const GETTERS: Record<Variable['type'], string> = {
  string: 'requireSecret',
  number: 'requireSecretNumber',
  bool: 'requireSecretBoolean',
  list: 'requireSecretObject<string[]>',
};

export function printTypeScript({ type, name }: Header, members: Member[], names: Names): Printed {
  const keys: string[] = [];
  const grammar: Grammar = {
    comment: '//',
    hasBlocks: false,
    assign: ':',
    separator: ',',
    // Written plainly, `__proto__` would set the object's prototype.
    key: (key) => (key === '__proto__' ? `[${quoteJs(key)}]` : isIdentifier(key) ? key : quoteJs(key)),
    quote: quoteJs,
    prose: templateLiteral,
    template: (parts, between) =>
      isProse(parts.join(' '))
        ? `pulumi.interpolate${interpolated(parts, between, templateLiteral)}`
        : `pulumi.concat(${parts.flatMap((part, index) => [...(part ? [quoteJs(part)] : []), ...between.slice(index, index + 1)]).join(', ')})`,
    // Unlike JSON.stringify, it waits for outputs and keeps secrets secret.
    json: (document, indent) => `pulumi.jsonStringify(${print(document, asJson(grammar), indent)})`,
    reference: () => {
      throw new Error('A stack does not say what its program calls a resource');
    },
    variable: ({ path, type }) => {
      const key = names.from([name, ...path]);
      keys.push(key);
      return `config.${GETTERS[type]}("${key}")`;
    },
  };
  const code = `new ${classOf(type)}(${quoteJs(name)}, ${print(partial(mapping(members)), grammar)});`;
  const declarations = [
    ...keys.map((key) => `// pulumi config set --secret ${key}`),
    'const config = new pulumi.Config();',
  ];
  return { code, declarations: keys.length > 0 ? declarations.join('\n') : undefined };
}

/** `library:module/thing:Thing` is `library.module.Thing`. */
function classOf(token: string): string {
  const [library = '', module = '', name = ''] = token.split(':');
  const namespaces = module.split('/').filter((part, index) => (index === 0 ? part !== 'index' : /^v\d/.test(part)));
  return [library, ...namespaces, name].map((part) => part.replace(/\W/g, '_')).join('.');
}

function isIdentifier(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}
