// Random choices from a fixed seed.

export function seededRandom(seed) {
  let state = seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, of: (choices) => choices[below(choices.length)] };
}
