// What a hazard tells people to do, in their own tool's words.

import { quoteShell } from '../codegen/text.ts';
import { isPulumi } from '../review/plan.ts';
import { codeSpan } from './markdown.ts';

type Addressed = { address: string };

/** For a resource that should leave the code while its object lives on. */
export function howToForget({ address }: Addressed): string {
  return isPulumi({ address })
    ? `To stop managing it, run ${codeSpan(`pulumi state delete ${quoteShell(address)}`)}. If it was renamed, give it an alias.`
    : `To stop managing it, forget it: use a \`removed\` block with \`destroy = false\`, or run ${codeSpan(`terraform state rm ${quoteShell(address)}`)}. If it was renamed, add a \`moved\` block.`;
}

/** The command that applies just these. */
export function applyOnly(addresses: readonly string[]): string {
  const isStack = addresses.some((address) => isPulumi({ address }));
  const targets = addresses.map((address) => `${isStack ? '--target ' : '-target='}${quoteShell(address)}`);
  return codeSpan(`${isStack ? 'pulumi up' : 'terraform apply'} ${targets.join(' ')}`);
}
