import type { HostnameInput } from '../input.ts';
import type { Asset, EdgeHostname, Network, Outcome, Rule } from '../model.ts';

/** A bare name points at `<name>.edgekey.net`. */
export type HostnameDeclaration = string | HostnameInput;

export interface Ownership {
  /** With its prefix. By default the next free one. */
  readonly id?: string;
  readonly groupId?: string;
  readonly productId?: string;
}

interface AssetDeclaration extends Ownership {
  readonly name: string;
  readonly rules: Rule;
  readonly ruleFormat?: string;
  readonly note?: string;
  /** Where version 1 goes live at once. By default on both networks. */
  readonly activate?: readonly Network[];
}

export interface PropertyDeclaration extends AssetDeclaration {
  readonly hostnames?: readonly HostnameDeclaration[];
  /** Keep the hostnames in a bucket, outside the versions. */
  readonly bucket?: boolean;
}

export interface IncludeDeclaration extends AssetDeclaration {
  readonly type?: Asset['includeType'];
}

export type EdgeHostnameSettings = Partial<
  Pick<EdgeHostname, 'ipVersionBehavior' | 'useCases' | 'httpsServiceBinding'>
>;

export interface Edit {
  /** A whole tree, or a function that changes a copy of the present one in place. */
  readonly rules?: Rule | ((tree: Rule) => void);
  /** The complete list. */
  readonly hostnames?: readonly HostnameDeclaration[];
  readonly ruleFormat?: string;
  readonly note?: string;
}

export interface RolloutOptions {
  /** At once by default. */
  readonly durationMs?: number;
  readonly outcome?: Outcome;
  readonly note?: string;
}

export interface BucketEdit {
  readonly add?: readonly HostnameDeclaration[];
  readonly remove?: readonly string[];
  readonly durationMs?: number;
}

export function toHostnameInput(hostname: HostnameDeclaration): HostnameInput {
  return typeof hostname === 'string' ? { cnameFrom: hostname, cnameTo: `${hostname}.edgekey.net` } : hostname;
}
