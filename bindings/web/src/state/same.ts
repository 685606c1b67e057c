// Compares values as JSON, the form in which they are stored and linked. Key order and undefined keys do not
// count.

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** A value's JSON, which is the same for all values that are the same. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, withSortedKeys);
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || canonical(one) === canonical(other);
}
