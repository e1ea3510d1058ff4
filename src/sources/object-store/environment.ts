import { homedir } from 'node:os';
import type { SourceContext } from '../source.ts';

/** The first of the variables that has a value. CI systems set a missing secret to the empty string. */
export function variable({ environment }: Pick<SourceContext, 'environment'>, ...names: string[]): string | undefined {
  return names.map((name) => environment[name]).find(Boolean);
}

export function homeFolder(context: SourceContext): string {
  return variable(context, 'HOME', 'USERPROFILE') ?? homedir();
}
