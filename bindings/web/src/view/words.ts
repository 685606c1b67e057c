// Helpers that format the page's text: plurals, sentences, signs, letters, titles and move notation.

import type { Solved, Step } from "../engine/protocol";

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

export function letter(index: number): string {
  return String.fromCharCode(65 + index);
}

export function builtInTitle(name: string): string {
  const words = name.replace("rubiks", "rubik's").replaceAll("-", " ");
  return words.replace(/(^| )\w/g, (start) => start.toUpperCase());
}

export function answerTitle({ length, lowerBound }: Solved): string {
  return `${lowerBound === null ? "Shortest answer" : "Best found"}: ${counted(length ?? 0, "move")}`;
}

export function unprovedWords(lowerBound: number): string {
  return `It works, but is not proved shortest. No answer has fewer than ${counted(lowerBound, "move")}.`;
}

/** The notation for each step. Rubik's Clock uses speedcubers' notation, in which `y2` turns the puzzle over. */
export function notation(steps: Step[]): string[] {
  return steps.map(({ turn, word }, index) => {
    if (turn === null) return word;
    const wasOnBack = steps[index - 1]?.turn?.isOnBack ?? false;
    return turn.isOnBack === wasOnBack ? turn.word : `y2 ${turn.word}`;
  });
}
