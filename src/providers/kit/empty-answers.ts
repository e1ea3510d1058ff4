/**
 * A CDN can answer 200 with an empty list that is not empty. So an empty answer is read again, unless the last one
 * was empty too. What stays empty therefore costs a quiet scan nothing.
 */
export class EmptyAnswers {
  readonly #wasEmpty = new Map<string, boolean>();

  /** `trustsFirst` spares the second read of a list that has never been seen, where little rests on it. */
  async confirmed<T>(
    key: string,
    read: () => Promise<T>,
    isEmpty: (answer: T) => boolean,
    { trustsFirst = false } = {},
  ): Promise<T> {
    const answer = await againIf(read, (first) => isEmpty(first) && !(this.#wasEmpty.get(key) ?? trustsFirst));
    this.#wasEmpty.set(key, isEmpty(answer));
    return answer;
  }
}

/** Reads once more when the first answer is in doubt. */
export async function againIf<T>(read: () => Promise<T>, isInDoubt: (answer: T) => boolean): Promise<T> {
  const first = await read();
  return isInDoubt(first) ? read() : first;
}

export function isEmptyList(list: readonly unknown[]): boolean {
  return list.length === 0;
}
