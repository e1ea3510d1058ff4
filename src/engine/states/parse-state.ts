import { bytesToHex } from '@noble/hashes/utils.js';
import type { PlanSightings } from '../../core/reported/reported.ts';
import type { Plan } from '../../core/review/plan.ts';
import { createMask, type Mask, maskPaths } from '../../core/secrets/mask.ts';
import type { Zstd } from '../../iac/bytes.ts';
import type { StateDocument } from '../../iac/document.ts';
import { readDocument } from '../../iac/read-document.ts';
import { A_PLAN, A_STATE } from '../../iac/wanted.ts';
import type { Provider } from '../../providers/provider.ts';
import { extractSightings } from '../reported/extract-sightings.ts';
import { extractPlan } from '../review/extract-plan.ts';
import { type ExtractedResources, extractResources } from './extract-resources.ts';

/** Plain data, like its answer, so that parsing can run on another thread. */
export interface ParseRequest {
  bytes: Uint8Array;
  stateName: string;
  digestKey: Uint8Array;
  passphrases: { openTofu?: string; pulumi?: string };
  /** The JSON text of secrets that the state's source opened, by ciphertext. */
  plaintexts?: ReadonlyMap<string, string>;
  /** Asks for what a plan would do. Any other file is then refused. */
  asPlan?: boolean;
  /** Globs of other providers' types that a plan is to report on. */
  reportedTypes?: readonly string[];
  /** The digests of secrets that a repair is about to write. */
  reveal?: readonly string[];
}

/** A state with its secrets masked. */
export interface ParsedState extends ExtractedResources, Pick<StateDocument, 'serial' | 'lineage' | 'writtenAt'> {
  format: string;
  /** Of the file's bytes. */
  digest: string;
  /** It may leave out resources that exist, as a Pulumi preview does. */
  isPartial: boolean;
  plan?: Plan;
  /** What a plan says of the types that Driftline does not read. A review has no use for it. */
  reported?: PlanSightings;
  /** The secrets that were asked for, by digest. Such an answer is never kept. */
  revealed?: [string, string][];
}

export type Parser = (request: ParseRequest) => Promise<ParsedState>;

export async function parseState(
  request: ParseRequest,
  providers: readonly Provider[],
  zstd?: Zstd,
): Promise<ParsedState> {
  const { bytes, stateName, digestKey, passphrases, plaintexts } = request;
  const wanted = request.asPlan ? A_PLAN : A_STATE;
  const document = await readDocument(bytes, { passphrase: passphrases.openTofu, zstd, wanted });
  const { format, serial, lineage, writtenAt, isPartial = false } = document;
  const keys = { passphrase: passphrases.pulumi, plaintexts };
  const revealed = new Map<string, string>();
  const mask = watching(createMask(digestKey), new Set(request.reveal), revealed);
  const extraction = { stateName, providers, mask, keys };
  const extracted = await extractResources(document, extraction);
  const parsed = { format, serial, lineage, writtenAt, digest: await digestOf(bytes), isPartial, ...extracted };
  if (request.asPlan) return { ...parsed, plan: await extractPlan(document, extraction) };
  if (!request.reveal)
    return { ...parsed, reported: await extractSightings(document, extraction, request.reportedTypes) };
  // The configuration's own secret paths are masked later, so any plain value may be one that is asked for.
  for (const { fields } of extracted.resources) maskPaths(fields, [[]], mask);
  return { ...parsed, revealed: [...revealed] };
}

function watching(mask: Mask, wanted: ReadonlySet<string>, found: Map<string, string>): Mask {
  return (value) => {
    const masked = mask(value);
    if (masked && wanted.has(masked.digest)) found.set(masked.digest, String(value));
    return masked;
  };
}

async function digestOf(bytes: Uint8Array): Promise<string> {
  // The cast spares a copy of the whole file. No source hands over shared memory.
  const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
  return bytesToHex(new Uint8Array(digest)).slice(0, 12);
}
