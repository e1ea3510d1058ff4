import type { Change } from '../../../core/change.ts';
import { formatPath } from '../../../core/difference.ts';
import { quoteHcl } from '../../../core/hcl.ts';
import { isBlank, isGroup, isSet, type Value } from '../../../core/value.ts';
import { quoted } from '../../../core/words.ts';

/** What the code must say for state to follow a restored value. */
export function codeChangeFor({ path, to }: Change): string {
  const [name = '', where] = [path.at(-1), formatPath(path.slice(0, -1))];
  if (to === undefined) return comment(`Remove ${formatPath(path)}`);
  if (path.length > 3 && to === name) return comment(`Add ${quoted(name)} to ${where}`);
  if (path.length === 2 && isGroup(to)) return blockOf(where, [['name', name], ...Object.entries(to.entries)]);
  return [...(where ? [comment(`In ${where}`)] : []), attribute(name, to)].join('\n');
}

function comment(text: string): string {
  return `# ${text.replace(/\s/g, ' ')}`;
}

function blockOf(name: string, fields: [string, Value][]): string {
  const lines = fields
    .filter(([key, value]) => !isBlank(value) || key === 'weight')
    .flatMap(([key, value]) => attribute(key, value).split('\n'));
  return [`${name} {`, ...lines.map((line) => `  ${line}`), '}'].join('\n');
}

function attribute(name: string, value: Value): string {
  if (isGroup(value)) return blockOf(name, Object.entries(value.entries));
  return `${/^[a-z_]\w*$/i.test(name) ? name : quoteHcl(name)} = ${literal(value)}`;
}

function literal(value: Value): string {
  if (isSet(value)) return `[${value.members.map(quoteHcl).join(', ')}]`;
  if (typeof value === 'object') return 'var.secret';
  return typeof value === 'string' ? quoteHcl(value) : String(value);
}
