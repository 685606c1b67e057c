// Compares values as JSON, the form in which they are stored and linked. Key order and undefined keys do not
// count.

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one, withSortedKeys) === JSON.stringify(other, withSortedKeys);
}
