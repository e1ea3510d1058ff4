import type { PackageUpload } from '../rules/packages.ts';
import type { ACL_ENTRY_FIELDS, IMAGE_OPTIMIZER_FIELDS } from '../schema/blocks.ts';
import type { InputOf } from '../schema/fields.ts';
import type { Kind, KindInput } from '../schema/kinds.ts';

export type AclEntryDeclaration = InputOf<typeof ACL_ENTRY_FIELDS> & { readonly ip: string };

/** Values by key. Null deletes the key. */
export type ItemChanges = Readonly<Record<string, string | null>>;

/** What Fastly keeps beside an object, and a declaration may give along with it. */
export interface Contents {
  readonly director: { readonly backends?: readonly string[] };
  readonly dictionary: { readonly items?: ItemChanges };
  readonly acl: { readonly entries?: readonly AclEntryDeclaration[] };
}

/** An object by its API field names, in natural types: numbers and booleans are never strings. */
export type ObjectDeclaration<K extends Kind> = KindInput<K> & { readonly name: string } & (K extends keyof Contents
    ? Contents[K]
    : unknown);

export interface SettingsDeclaration {
  readonly default_ttl?: number;
  readonly default_host?: string;
  readonly stale_if_error?: boolean;
  readonly stale_if_error_ttl?: number;
}

export type ImageOptimizerDeclaration = InputOf<typeof IMAGE_OPTIMIZER_FIELDS>;

export type VersionDeclaration = { readonly [K in Kind]?: readonly ObjectDeclaration<K>[] } & {
  readonly settings?: SettingsDeclaration;
  readonly http3?: boolean;
  readonly imageOptimizer?: ImageOptimizerDeclaration;
  readonly package?: PackageUpload;
};

export interface ServiceDeclaration extends VersionDeclaration {
  readonly name: string;
  readonly id?: string;
  readonly type?: 'vcl' | 'wasm';
  readonly comment?: string;
  /** False leaves version 1 a draft. */
  readonly activate?: boolean;
}
