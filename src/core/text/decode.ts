const BY_BYTE_ORDER_MARK: Readonly<Record<number, string>> = { 65534: 'utf-16le', 65279: 'utf-16be' };

/** UTF-8, or the UTF-16 that Windows PowerShell writes. Undefined for anything else. `stream` forgives a cut-off last character. */
export function decodeText(bytes: Uint8Array, { stream = false }: { stream?: boolean } = {}): string | undefined {
  const encoding = BY_BYTE_ORDER_MARK[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}
