import { found } from '../errors.ts';
import { addMember, membersOf, removeMember } from '../rules/memberships.ts';
import { createObject, deleteObject, getObject, updateObject } from '../rules/objects.ts';
import { metadataOfSource, type PackageUpload, setPackage } from '../rules/packages.ts';
import { findObject, type Scope } from '../rules/scope.ts';
import { setHttp3, updateImageOptimizer, updateSettings } from '../rules/settings.ts';
import { setVersionComment } from '../rules/versions.ts';
import type { Input } from '../schema/fields.ts';
import { fieldsOf, KINDS, type Kind, type KindInput } from '../schema/kinds.ts';
import { putEntries, putItems } from './contents.ts';
import type {
  Contents,
  ImageOptimizerDeclaration,
  ObjectDeclaration,
  SettingsDeclaration,
  VersionDeclaration,
} from './declarations.ts';

/** A declaration to lay over a version, or a function that edits it. */
export type Edit = VersionDeclaration | ((draft: Draft) => void);

type AnyDeclaration = Input & { readonly name: string } & Contents['director'] &
  Contents['dictionary'] &
  Contents['acl'];

/** A version, open for editing. */
export class Draft {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  apply(edit: Edit): void {
    if (typeof edit === 'function') {
      edit(this);
      return;
    }
    for (const kind of KINDS) for (const object of edit[kind] ?? []) this.#put(kind, object);
    if (edit.settings) this.settings(edit.settings);
    if (edit.http3 !== undefined) this.http3(edit.http3);
    if (edit.imageOptimizer) this.imageOptimizer(edit.imageOptimizer);
    if (edit.package) this.package(edit.package);
  }

  /** Creates the object, or changes the given fields of the one that has its name. */
  put<K extends Kind>(kind: K, object: ObjectDeclaration<K>): void {
    this.#put(kind, object);
  }

  remove(kind: Kind, name: string): void {
    deleteObject(this.#scope, kind, name);
  }

  /** Changes a backend as old Terraform providers did, which costs it its director memberships. */
  recreateBackend(name: string, changes: KindInput<'backend'>): void {
    this.#recreate('backend', name, changes);
  }

  addMember(director: string, backend: string): void {
    addMember(this.#scope, director, backend);
  }

  removeMember(director: string, backend: string): void {
    removeMember(this.#scope, director, backend);
  }

  settings(settings: SettingsDeclaration): void {
    const prefixed = Object.entries(settings).map(([key, value]) => [`general.${key}`, value]);
    updateSettings(this.#scope, Object.fromEntries(prefixed));
  }

  http3(isOn: boolean): void {
    setHttp3(this.#scope, isOn);
  }

  imageOptimizer(settings: ImageOptimizerDeclaration): void {
    updateImageOptimizer(this.#scope, settings);
  }

  package(upload: PackageUpload): void {
    setPackage(this.#scope, metadataOfSource(upload));
  }

  comment(comment: string): void {
    setVersionComment(this.#scope, comment);
  }

  #put(kind: Kind, declaration: AnyDeclaration): void {
    const { ctx, service, version } = this.#scope;
    const { name, backends, items, entries } = declaration;
    const current = findObject(version, kind, name);
    const changesFixedField = Object.entries(fieldsOf(kind)).some(
      ([key, field]) => field.fixed && key in declaration && declaration[key] !== current?.values[key],
    );

    if (!current) createObject(this.#scope, kind, declaration);
    else if (changesFixedField) this.#recreate(kind, name, declaration);
    else updateObject(this.#scope, kind, name, declaration);

    const { id } = getObject(version, kind, name);
    if (backends) this.#setMembers(name, backends);
    if (items) putItems(ctx, found(service.dictionaries.get(id), kind, name), items);
    if (entries) putEntries(ctx, found(service.acls.get(id), kind, name), entries);
  }

  #recreate(kind: Kind, name: string, changes: Input): void {
    const { values } = getObject(this.#scope.version, kind, name);
    deleteObject(this.#scope, kind, name);
    createObject(this.#scope, kind, { ...values, ...changes });
  }

  #setMembers(director: string, backends: readonly string[]): void {
    const members = membersOf(this.#scope.version, director);
    for (const member of members) if (!backends.includes(member)) this.removeMember(director, member);
    for (const backend of backends) if (!members.includes(backend)) this.addMember(director, backend);
  }
}
