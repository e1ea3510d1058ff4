// What a resource's address says about the code that declares it.
import type { Resource } from '../value/resource.ts';

export interface Site {
  tool: 'terraform' | 'pulumi';
  /** A Terraform type, or a Pulumi token. */
  type: string;
  name: string;
  /** Such as `module.cdn["eu"]`. Empty at the root. */
  module: string;
  /** Its `count` index or `for_each` key, as the address spells it. */
  key?: string;
  /** The same for the instances that one piece of code declares. */
  declaration: string;
}

const KEY = String.raw`\[(\d+|"(?:[^"\\]|\\.)*")\]`;
const MODULES = new RegExp(String.raw`^(?:module\.[^.[]+(?:${KEY})?\.)*`);
const INSTANCE = new RegExp(String.raw`^[^.]+\.([^.[]+)(?:${KEY})?`);

export function siteOf({ address, type, sourcePosition }: Pick<Resource, 'address' | 'type' | 'sourcePosition'>): Site {
  const [, project, name] = /^urn:pulumi:.*?::(.*?)::.*?::(.*)$/s.exec(address) ?? [];
  if (name !== undefined) {
    const declaration = JSON.stringify([project, type, sourcePosition ?? name]);
    return { tool: 'pulumi', type, name, module: '', declaration };
  }
  const modules = MODULES.exec(address)?.[0] ?? '';
  const [, label = address, key] = INSTANCE.exec(address.slice(modules.length)) ?? [];
  const declaration = address.replace(new RegExp(KEY, 'g'), '');
  return { tool: 'terraform', type, name: label, module: modules.slice(0, -1), key, declaration };
}
