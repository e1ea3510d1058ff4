/** Names come from states and CDNs, and must not be able to move the cursor or fake a line. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  process.stderr.write(`driftline: ${printable(message)}\n`);
}
