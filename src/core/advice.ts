// What a hazard tells people to do, in their own tool's words.

import { quoteShell } from './code/text.ts';
import { isPulumi } from './plan.ts';

type Addressed = { address: string };

/** For a resource that should leave the code while its object lives on. */
export function howToForget({ address }: Addressed): string {
  return isPulumi({ address })
    ? `To stop managing it, run \`pulumi state delete ${quoteShell(address)}\`. If it was renamed, give it an alias.`
    : `To stop managing it, forget it: use a \`removed\` block with \`destroy = false\`, or run \`terraform state rm ${quoteShell(address)}\`. If it was renamed, add a \`moved\` block.`;
}

/** The command that applies just these. */
export function applyOnly(addresses: readonly string[]): string {
  const isStack = addresses.some((address) => isPulumi({ address }));
  const targets = addresses.map((address) => `${isStack ? '--target ' : '-target='}${quoteShell(address)}`);
  return `\`${isStack ? 'pulumi up' : 'terraform apply'} ${targets.join(' ')}\``;
}

/** Every other part is what backticks mark as typed. Two are never adjacent, whatever backticks a name holds. */
export function splitAtCode(sentence: string): string[] {
  return sentence.split(/(?<=^|[ (])`([^`]+)`(?=$|[ .,:)])/);
}
