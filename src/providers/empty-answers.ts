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
    const first = await read();
    const isExpected = this.#wasEmpty.get(key) ?? trustsFirst;
    const answer = isEmpty(first) && !isExpected ? await read() : first;
    this.#wasEmpty.set(key, isEmpty(answer));
    return answer;
  }
}

export function isEmptyList(list: readonly unknown[]): boolean {
  return list.length === 0;
}
