// A version's content in normal form. Its rules and its hostnames are read apart, and one may be of use without the other.
import { explain, Failure } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Group } from '../../../core/value/value.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import type { Hostname, Rules } from '../api/schemas.ts';
import { overlaid } from '../compare/content.ts';
import { withEverySetting } from './raw-hostnames.ts';
import { CONTENT } from './tables.ts';

/** It is thrown, so that nothing keeps it or takes it for a whole version. */
export class PartlyRead extends Failure {
  readonly content: Group;
  /** Among Akamai's known issues is a 500 for the hostnames of a property that was created with none. */
  readonly mayHaveNoHostnames: boolean;

  constructor(message: string, content: Group, mayHaveNoHostnames = false) {
    super(message);
    this.content = content;
    this.mayHaveNoHostnames = mayHaveNoHostnames;
  }
}

type Tree = Pick<Rules, 'ruleFormat' | 'rules'>;

export function contentOf(tree: Tree, hostnames: Hostname[] | undefined, mask: Mask): Group {
  return overlaid(treePart(tree, mask), hostnamesPart(hostnames, mask));
}

export async function contentFrom(
  tree: Promise<Tree>,
  hostnames: Promise<Hostname[]> | undefined,
  mask: Mask,
): Promise<Group> {
  const [ofTree, ofHostnames] = await Promise.allSettled([
    tree.then((read) => treePart(read, mask)),
    Promise.resolve(hostnames).then((read) => hostnamesPart(read, mask)),
  ]);
  if (ofTree.status === 'fulfilled') {
    if (ofHostnames.status === 'fulfilled') return overlaid(ofTree.value, ofHostnames.value);
    throw new PartlyRead(explain(ofHostnames.reason), ofTree.value, isServerFault(ofHostnames.reason));
  }
  throw ofHostnames.status === 'fulfilled' ? new PartlyRead(explain(ofTree.reason), ofHostnames.value) : ofTree.reason;
}

export function isServerFault(error: unknown): boolean {
  return error instanceof NoAnswer && !error.isTimeout;
}

function treePart({ ruleFormat, rules }: Tree, mask: Mask): Group {
  return normalise(CONTENT, { ruleFormat, rules: { rules } }, { side: 'live', mask });
}

function hostnamesPart(hostnames: Hostname[] | undefined, mask: Mask): Group {
  return normalise(CONTENT, { hostnames: hostnames?.map(withEverySetting) }, { side: 'live', mask });
}
