// Small pieces of English.

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function sentence(words: string): string {
  return `${capitalised(words)}${/[.?!]$/.test(words) ? "" : "."}`;
}

export function signed(amount: number): string {
  return `${amount < 0 ? "−" : "+"}${Math.abs(amount)}`;
}

export function letter(place: number): string {
  return String.fromCharCode(65 + place);
}
