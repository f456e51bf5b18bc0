// Folds what would bury the code: a function's hundreds of CHECK lines, and a compiler's directives.

import { codeFolding, foldEffect, foldedRanges, unfoldEffect } from "@codemirror/language";
import type { EditorState, Extension, StateEffect, Text } from "@codemirror/state";
import type { Language } from "./languages";

interface Clutter {
  name: string;
  line: RegExp;
  /** A line that begins a run of its own. */
  start?: RegExp;
  /** Shorter runs stay open. */
  least: number;
}

const CLUTTER: Partial<Record<Language, Clutter>> = {
  ir: { name: "CHECK lines", line: /^\s*;+\s*(?!RUN:|NOTE:)[A-Z][\w-]*:/, start: /-LABEL:/, least: 12 },
  asm: { name: "directives", line: /^\s+\.(?!long|word|short|byte|quad|zero|asci|inst)[a-z]/, least: 4 },
};

/** Each fold costs the editor time in proportion to those before it. */
const MOST_FOLDS = 500;

export function folding(language: Language): Extension {
  return codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM: (_view, onclick, count: number) =>
      Object.assign(document.createElement("button"), {
        className: "folded",
        textContent: `+ ${count} ${CLUTTER[language]?.name}`,
        onclick,
      }),
  });
}

/** Folds each long run of clutter behind its first line. */
export function foldClutter(doc: Text, language: Language): StateEffect<unknown>[] {
  const clutter = CLUTTER[language];
  if (!clutter) return [];
  const folds: StateEffect<unknown>[] = [];
  let [length, from, end] = [0, 0, -1];
  const closeRun = (): void => {
    if (length >= clutter.least) folds.push(foldEffect.of({ from, to: end }));
    length = 0;
  };
  for (const line of doc.iterLines()) {
    const isClutter = clutter.line.test(line);
    if (!isClutter || clutter.start?.test(line)) closeRun();
    if (folds.length === MOST_FOLDS) return folds;
    end += line.length + 1;
    if (isClutter && length++ === 0) from = end;
  }
  closeRun();
  return folds;
}

/** Opens the folds that hide any of these lines. */
export function unfoldLines(state: EditorState, lines: number[]): StateEffect<unknown>[] {
  const opened = new Map<number, StateEffect<unknown>>();
  for (const line of lines.filter((line) => line >= 1 && line <= state.doc.lines)) {
    const start = state.doc.line(line).from;
    foldedRanges(state).between(start, start, (from, to) => void opened.set(from, unfoldEffect.of({ from, to })));
  }
  return [...opened.values()];
}
