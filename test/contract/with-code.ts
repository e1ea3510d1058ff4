// Gives any CDN's world a repository, whose code is what its state would have come from.
import { quoteHcl } from '../../src/core/codegen/hcl-strings.ts';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { MemoryRepository } from '../../src/repositories/memory.ts';

const isBlocks = (value) => Array.isArray(value) && value.some((item) => typeof item === 'object');

function expressionOf(value): string {
  if (Array.isArray(value)) return `[${value.map(expressionOf).join(', ')}]`;
  if (typeof value !== 'object') return typeof value === 'string' ? quoteHcl(value) : String(value);
  const items = Object.entries(value ?? {}).map(([key, item]) => `${quoteHcl(key)} = ${expressionOf(item)}`);
  return value ? `{ ${items.join(', ')} }` : 'null';
}

function linesOf(attributes): string[] {
  return Object.entries(attributes).flatMap(([name, value]) => {
    if (value === null || value === undefined || (Array.isArray(value) && value.length === 0)) return [];
    if (isBlocks(value)) return value.flatMap((block) => [`${name} {`, ...linesOf(block), '}']);
    return `${name} = ${expressionOf(value)}`;
  });
}

/** Each resource ignores `ignored`, if that is given. */
export function codeFor(resources, ignored?: string): string {
  const lifecycle = ignored ? ['lifecycle {', `ignore_changes = ${ignored}`, '}'] : [];
  const blocks = resources.flatMap(({ type, name, instances: [{ attributes }] }) => {
    const { id: _, ...written } = attributes;
    return [`resource "${type}" "${name}" {`, ...linesOf(written), ...lifecycle, '}'];
  });
  return `${blocks.join('\n')}\n`;
}

export function withCode(world, text = codeFor(world.resources())) {
  const repository = Object.assign(new MemoryRepository({ 'main.tf': text }), {
    linkTo: ({ file, line }) => `https://git.invalid/${file}#L${line}`,
  });
  const { restart } = world;
  Object.assign(world, {
    repository,
    restart: (more = {}) => restart({ code: [codeOfAll(repository)], ...more }),
    commit: (next) => repository.commit({ 'main.tf': next }),
    lineAt: ({ file, line }) => repository.files[file].split('\n')[line - 1],
  });
  world.restart();
  return world;
}
