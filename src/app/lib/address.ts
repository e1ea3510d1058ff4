/** A Pulumi URN ends in the name that people know it by. Any other address is all name. */
export function splitAddress(address: string): { prefix: string; name: string } {
  // Stack, project and type hold no "::", but a name may.
  const prefix = /^urn:pulumi:(?:.*?::){3}/.exec(address)?.[0] ?? '';
  return { prefix, name: address.slice(prefix.length) };
}
