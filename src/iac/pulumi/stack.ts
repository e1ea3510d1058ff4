// A stack's state, as `pulumi stack export` prints it and as a self-managed backend stores it.

import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { versionFound } from '../../core/file-form.ts';
import { count } from '../../core/text/words.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { Format, StateDocument } from '../document.ts';
import { isKeyword, listOf, shaped } from '../shape.ts';
import { instanceOf, isManaged, StackResource } from './resource.ts';

const Deployment = z.object({
  manifest: z.object({ time: z.string() }).optional().catch(undefined),
  secrets_providers: z
    .object({ type: z.string(), state: z.object({ salt: z.string().optional() }).nullish() })
    .nullish(),
  resources: listOf(StackResource),
  pending_operations: listOf(z.object({ resource: z.object({ urn: z.string() }) })),
  metadata: z.object({ integrity_error: z.unknown().optional() }).nullish(),
});
type Deployment = z.infer<typeof Deployment>;

const Header = z.object({ version: z.number(), features: listOf(z.string()) });
const Export = Header.extend({ deployment: Deployment.nullable() });
const Checkpoint = Header.extend({ checkpoint: z.object({ latest: Deployment.nullish() }) });

const COMMAND = 'pulumi stack export';
const KNOWN_FEATURES = new Set([
  'refreshBeforeUpdate',
  'views',
  'hooks',
  'taint',
  'replaceWith',
  'byteString',
  'extensionParameterization',
  'snippets-prototype',
]);
const PENDING =
  'A Pulumi operation on it is running or was interrupted, so its record cannot be relied on. Wait for the update to end, or run `pulumi refresh`.';
const OLD_COPY = 'An unfinished replacement left an old copy, which may still exist and is not compared.';

export function readExport(json: JsonObject): StateDocument {
  checkVersion(json);
  const { features, deployment } = shaped(Export, json, 'pulumi-export', COMMAND);
  return readDeployment('pulumi-export', deployment ?? Deployment.parse({}), features);
}

export function readCheckpoint(json: JsonObject): StateDocument {
  checkVersion(json);
  const { features, checkpoint } = shaped(Checkpoint, json, 'pulumi-checkpoint', COMMAND);
  return readDeployment('pulumi-checkpoint', checkpoint.latest ?? Deployment.parse({}), features);
}

function checkVersion({ version }: JsonObject): void {
  if (version === 3 || version === 4) return;
  throw new Failure(
    `Driftline reads versions 3 and 4 of Pulumi's state, and this has ${versionFound(version)}. Make it again with \`${COMMAND}\`.`,
  );
}

function readDeployment(format: Format, deployment: Deployment, features: readonly string[]): StateDocument {
  const managed = deployment.resources.filter(isManaged);
  const pending = new Set(deployment.pending_operations.map(({ resource }) => resource.urn));
  const replaced = new Set(managed.filter((resource) => resource.delete).map(({ urn }) => urn));
  const instances = managed
    .filter((resource) => !resource.delete && !resource.pendingReplacement)
    .map((resource) => instanceOf(resource, replaced.has(resource.urn) ? [OLD_COPY] : []))
    .map((instance) => (pending.has(instance.address) ? { ...instance, fault: PENDING } : instance));
  const secrets = deployment.secrets_providers;
  // A stack that was never updated has the year 1.
  const writtenAt = Date.parse(deployment.manifest?.time ?? '');
  return {
    format,
    writtenAt: writtenAt > 0 ? writtenAt : undefined,
    instances,
    warnings: [...warningsAbout(deployment, features)],
    secretsProvider: secrets ? { type: secrets.type, salt: secrets.state?.salt } : undefined,
  };
}

function* warningsAbout(
  { resources, pending_operations, metadata }: Deployment,
  features: readonly string[],
): Generator<string> {
  if (pending_operations.length > 0) {
    yield `The stack has ${count(pending_operations.length, 'pending operation')}: an update is running or was interrupted.`;
  }
  const deleted = resources.filter(({ pendingReplacement }) => pendingReplacement).length;
  if (deleted > 0)
    yield `Pulumi deleted ${count(deleted, 'resource')} for a replacement that it has not yet created. Run \`pulumi up\`.`;
  if (metadata?.integrity_error) yield 'Pulumi recorded an integrity error in the stack. Run `pulumi state repair`.';
  const unknown = features.filter((feature) => !KNOWN_FEATURES.has(feature));
  if (unknown.length > 0) {
    const names = unknown.filter(isKeyword).slice(0, 5).join(', ');
    yield `The stack uses ${count(unknown.length, 'Pulumi feature')} that Driftline does not know${names && ` (${names})`}, so parts of it may be misread.`;
  }
}
