// Highlighting by the shape of words alone: no list of instructions or registers is kept here.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

export type Language = "ir" | "asm" | "c" | "patch" | "exercises";

type Rule = [pattern: RegExp, style: string];

interface LineState {
  /** What the rest of the line is. A CHECK line starts as IR and goes on as asm. */
  reading: "ir" | "asm";
  /** Whether the next word names the operation. */
  expectsOperation: boolean;
}

const NUMBER: Rule = [/^[#+-]*(0x[\w.]+|f0x\w+|\d+(\.\d*)?(e[+-]?\d+)?)\b/i, "number"];
const STRING: Rule = [/^c?"[^"]*"?/, "string"];
const CHECK_DIRECTIVE = /^(;|\/\/|#|@)+\s*[A-Z][\w-]*:/;

const IR_RULES: Rule[] = [
  [/^;.*/, "comment"],
  [/^[\w.$-]+:/, "labelName"],
  [/^%("[^"]*"|[\w.$-]+)/, "variableName"],
  [/^@("[^"]*"|[\w.$-]+)/, "labelName"],
  [/^[!#][\w.]+/, "meta"],
  STRING,
  [/^(i\d+|half|bfloat|float|double|fp128|ptr|void|label|x)\b/, "typeName"],
  [/^(true|false|null|undef|poison|zeroinitializer)\b/, "number"],
  NUMBER,
];

const ASM_RULES: Rule[] = [
  [/^(;|\/\/|@(?=\s|$)).*/, "comment"],
  [/^(\{\{.*?\}\}|\[\[.*?\]\])/, "string"],
  [/^[\w.$]+:(?=\s|$)/, "labelName"],
  [/^\.L[\w.$]+/, "labelName"],
  [/^(\.[a-z][\w.]*|#(include|define|undef|ifn?def|if|elif|else|endif)\b)/i, "meta"],
  [/^\\(\w+|@|\(\))/, "typeName"],
  STRING,
  NUMBER,
];

const C_RULES: Rule[] = [
  [/^(\/\/.*|\/\*.*?(\*\/|$))/, "comment"],
  [/^#\s*[a-z]+/, "meta"],
  [/^(if|else|for|while|do|switch|case|break|continue|return|static|const|struct|typedef|kernel|global|__\w+__)\b/, "keyword"],
  [/^(void|char|short|u?int|long|unsigned|float|double|bool|\w+_t)\b/, "typeName"],
  [/^[a-z_]\w*/i, "variableName"],
  STRING,
  [/^\d[\w.]*/, "number"],
];

/** In these languages a line has one style, by how it starts. */
const LINE_RULES: Record<"patch" | "exercises", Rule[]> = {
  patch: [
    [/^(diff|index|@@|---|\+\+\+) /, "labelName"],
    [/^\+/, "inserted"],
    [/^-/, "deleted"],
  ],
  exercises: [
    [/^#+ /, "keyword"],
    [/^- [\w-]+:/, "typeName"],
    [/^```/, "meta"],
  ],
};

function token(stream: StringStream, state: LineState, language: Language): string | null {
  if (language === "patch" || language === "exercises") {
    stream.skipToEnd();
    return LINE_RULES[language].find(([pattern]) => pattern.test(stream.string))?.[1] ?? null;
  }
  if (language === "c") {
    const style = C_RULES.find(([pattern]) => stream.match(pattern))?.[1];
    if (!style) stream.next();
    return style ?? null;
  }
  if (stream.sol()) {
    Object.assign(state, { reading: language, expectsOperation: true });
    stream.eatSpace();
    if (stream.match(/^(;|\/\/|#)\s*RUN:.*/)) return "meta";
    if (language === "ir" && stream.match(/^;\s*(NOTE|TODO|FIXME):.*/)) return "comment";
    if (language === "ir" && stream.match(CHECK_DIRECTIVE)) {
      state.reading = "asm";
      return "meta";
    }
    if (stream.current()) return null;
  }
  if (stream.eatSpace()) return null;
  for (const [pattern, style] of state.reading === "ir" ? IR_RULES : ASM_RULES) {
    if (!stream.match(pattern)) continue;
    // What follows a directive is its operand.
    if (style === "meta" && state.reading === "asm") state.expectsOperation = false;
    return style;
  }
  if (stream.match(/^[a-z_][\w.]*/i)) {
    const isOperation = state.expectsOperation;
    state.expectsOperation = false;
    if (isOperation) return "keyword";
    return state.reading === "asm" ? "variableName" : null;
  }
  // `::` joins the two halves of a dual-issue instruction.
  if (stream.match("::")) state.expectsOperation = true;
  else stream.next();
  return null;
}

const STYLES = ["keyword", "typeName", "labelName", "number", "string", "meta", "comment", "inserted", "deleted"] as const;
const colours = HighlightStyle.define(STYLES.map((name) => ({ tag: tags[name], class: `syntax-${name}` })));

export function highlighting(language: Language): Extension {
  const parser = StreamLanguage.define<LineState>({
    startState: () => ({ reading: "ir", expectsOperation: true }),
    token: (stream, state) => token(stream, state, language),
    languageData: { commentTokens: { line: language === "c" ? "//" : ";" } },
  });
  return [parser, syntaxHighlighting(colours)];
}
