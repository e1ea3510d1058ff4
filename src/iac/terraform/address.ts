import { quoteHcl } from '../../core/codegen/hcl-strings.ts';

export interface AddressParts {
  /** Already a full address, such as `module.cdn["eu"]`. */
  module?: string;
  type: string;
  name: string;
  /** A number for `count`, text for `for_each`. */
  key?: string | number | null;
}

/** An instance's address as `terraform state list` prints it. */
export function terraformAddress({ module, type, name, key }: AddressParts): string {
  const index = key == null ? '' : `[${typeof key === 'number' ? key : quoteHcl(key)}]`;
  return `${module ? `${module}.` : ''}${type}.${name}${index}`;
}
