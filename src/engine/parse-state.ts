import { bytesToHex } from '@noble/hashes/utils.js';
import { createMask } from '../core/mask.ts';
import { readDocument } from '../iac/read-document.ts';
import type { Provider } from '../providers/provider.ts';
import { type Adopted, adopt } from './adopt.ts';

/** Plain data, like its answer, so that parsing can run on another thread. */
export interface ParseRequest {
  bytes: Uint8Array;
  stateName: string;
  digestKey: Uint8Array;
  passphrases: { openTofu?: string; pulumi?: string };
  /** The JSON text of secrets that the state's source opened, by ciphertext. */
  plaintexts?: ReadonlyMap<string, string>;
}

/** A state with its secrets masked. */
export interface ParsedState extends Adopted {
  format: string;
  serial?: number;
  lineage?: string;
  /** Of the file's bytes. */
  digest: string;
  /** It may leave out resources that exist, as a Pulumi preview does. */
  isPartial: boolean;
  /** About the state as a whole, such as an unfinished update or a missing passphrase. */
  warnings: string[];
  /** The secrets of supported resources that only Pulumi Cloud can open, and that `plaintexts` lacks. */
  ciphertexts: string[];
}

export type Parser = (request: ParseRequest) => Promise<ParsedState>;

export async function parseState(
  { bytes, stateName, digestKey }: ParseRequest,
  providers: readonly Provider[],
): Promise<ParsedState> {
  const { instances, format, serial, lineage } = readDocument(bytes);
  const digest = bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', new Uint8Array(bytes)))).slice(0, 12);
  const adopted = adopt(instances, stateName, providers, createMask(digestKey));
  return { format, serial, lineage, digest, isPartial: false, warnings: [], ciphertexts: [], ...adopted };
}
