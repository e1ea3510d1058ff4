import { bytesToHex } from '@noble/hashes/utils.js';
import { createMask } from '../core/mask.ts';
import type { Zstd } from '../iac/bytes.ts';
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
}

export type Parser = (request: ParseRequest) => Promise<ParsedState>;

export async function parseState(
  request: ParseRequest,
  providers: readonly Provider[],
  zstd?: Zstd,
): Promise<ParsedState> {
  const { bytes, stateName, digestKey, passphrases, plaintexts } = request;
  const document = await readDocument(bytes, { passphrase: passphrases.openTofu, zstd });
  const { format, serial, lineage, isPartial = false } = document;
  const keys = { passphrase: passphrases.pulumi, plaintexts };
  const adopted = await adopt(document, { stateName, providers, mask: createMask(digestKey), keys });
  return { format, serial, lineage, digest: await digestOf(bytes), isPartial, ...adopted };
}

async function digestOf(bytes: Uint8Array): Promise<string> {
  // The cast spares a copy of the whole file. No source hands over shared memory.
  const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
  return bytesToHex(new Uint8Array(digest)).slice(0, 12);
}
