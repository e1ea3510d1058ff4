/** Reads once more when the first answer is in doubt. A CDN can answer 200 with an empty list that is not empty. */
export async function againIf<T>(read: () => Promise<T>, isInDoubt: (answer: T) => boolean): Promise<T> {
  const first = await read();
  return isInDoubt(first) ? read() : first;
}

export function isEmptyList(list: readonly unknown[]): boolean {
  return list.length === 0;
}
