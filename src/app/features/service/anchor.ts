/** A short name for a subject, to put in a link. It is FNV-1a, twice: quick enough to try on every difference. */
export function anchorOf(subject: string): string {
  let [low, high] = [0x811c9dc5, 0x050c5d1f];
  for (let index = 0; index < subject.length; index++) {
    low = Math.imul(low ^ subject.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ subject.charCodeAt(subject.length - 1 - index), 0x01000193);
  }
  // The letter keeps the router from reading it as a number.
  return `d${(low >>> 0).toString(36)}${(high >>> 0).toString(36)}`;
}
