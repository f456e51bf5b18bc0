// A CodeMirror editor, behind the few calls that the app needs.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { uncommitted } from "../typing";
import { foldClutter, folding, unfoldLines } from "./folding";
import { type Language, highlighting } from "./languages";
import { Layer, type Mark, showLayers } from "./marks";

/** Typing is reported after a pause, which is longer in a long text, as reporting is. A paste is reported at once. */
const typingPauseMs = (characters: number): number => 250 + characters / 4000;

const fromApp = Annotation.define<boolean>();

interface Options {
  label: string;
  language: Language;
  placeholder: string;
  readOnly: boolean;
}

interface Problem {
  line: number;
  /** Counted from 1; 0 stands for the whole line. */
  column: number;
  severity: Diagnostic["severity"];
  message: string;
}

/** `Replaced` is an edit that left nothing of the old text, such as a paste over all of it. */
type EditorEvent = [kind: "Edited" | "Replaced", text: string] | [kind: "Cursor" | "Gutter", line: number];

function diagnostic({ line, column, severity, message }: Problem, { doc }: EditorState): Diagnostic {
  const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  if (column === 0) return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
  const start = Math.min(column - 1, text.length);
  const length = /^[^\s,]*/.exec(text.slice(start))?.[0].length ?? 0;
  return { from: from + start, to: from + start + length, severity, message };
}

function extensionsFor({ label, language, placeholder: prompt, readOnly }: Options): Extension {
  return [
    highlighting(language),
    folding(language),
    placeholder(prompt),
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export class Editor {
  private readonly view: EditorView;
  /** Marks that last as long as the text does, and marks that change with every step. */
  private readonly layers = { lasting: new Layer(), passing: new Layer() };
  private readonly undoHistory = new Compartment();
  private readonly configured = new Compartment();
  /** A pane that shrinks must not lose the line that it was showing, unless the user has scrolled away. */
  private readonly resizes = new ResizeObserver(
    () => this.revealed && !this.view.hasFocus && this.reveal(this.revealed),
  );
  private revealed: number | undefined;
  private pause: number | undefined;
  private replaced = false;

  constructor(
    parent: Element,
    private options: Options,
    private readonly report: (...event: EditorEvent) => void,
  ) {
    const onGutter = (view: EditorView, { from }: { from: number }): boolean => {
      report("Gutter", view.state.doc.lineAt(from).number);
      return true;
    };
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers({ domEventHandlers: { click: onGutter } }),
        showLayers(Object.values(this.layers), onGutter),
        this.configured.of(extensionsFor(options)),
        EditorView.lineWrapping,
        EditorState.tabSize.of(2),
        highlightSpecialChars(),
        highlightSelectionMatches(),
        this.undoHistory.of(history()),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.updateListener.of((update) => this.updated(update)),
        // The app opens a dropped file wherever it lands.
        EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length, blur: () => this.flush() }),
      ],
    });
    uncommitted.add(this.flush);
    this.resizes.observe(parent);
    for (const scrolling of ["wheel", "pointerdown"]) {
      parent.addEventListener(scrolling, () => (this.revealed = undefined), { passive: true });
    }
  }

  configure(options: Options): void {
    this.options = options;
    this.view.dispatch({ effects: this.configured.reconfigure(extensionsFor(options)) });
  }

  private updated({ transactions, docChanged, selectionSet, changes, startState, state }: ViewUpdate): void {
    if (transactions.some((transaction) => transaction.annotation(fromApp))) return;
    if (docChanged) {
      changes.iterChangedRanges((from, to) => (this.replaced ||= to > from && to - from === startState.doc.length));
      const pasted = transactions.some((transaction) => transaction.isUserEvent("input.paste"));
      clearTimeout(this.pause);
      this.pause = window.setTimeout(this.flush, typingPauseMs(state.doc.length));
      if (pasted) queueMicrotask(this.flush);
    } else if (selectionSet && state.selection.main.empty) {
      this.report("Cursor", state.doc.lineAt(state.selection.main.head).number);
    }
  }

  /** Reports an edit that is still waiting for its pause. */
  private readonly flush = (): void => {
    if (this.pause === undefined) return;
    clearTimeout(this.pause);
    const [text, replaced] = [this.view.state.doc.toString(), this.replaced];
    [this.pause, this.replaced] = [undefined, false];
    const folds = replaced ? foldClutter(this.view.state.doc, this.options.language) : [];
    if (folds.length > 0) this.view.dispatch({ effects: folds });
    this.report(replaced ? "Replaced" : "Edited", text);
  };

  /** Replaces whichever of these are given. The editor's DOM is brought up to date once, which is most of the cost. */
  show(text?: string, lasting?: Mark[], passing?: Mark[], problems?: Problem[]): void {
    const transactions = text === undefined ? [] : this.replacing(text);
    if (transactions.length > 0) this.reveal(1);
    const { state } = transactions.at(-1) ?? this.view;
    const mustShow = [
      ...(lasting ?? []).filter(({ sign }) => sign),
      ...(problems ?? []).filter(({ severity }) => severity === "error"),
    ];
    if (lasting ?? passing ?? problems) {
      const marking = state.update(
        { effects: lasting ? this.layers.lasting.replace.of(lasting) : [] },
        { effects: passing ? this.layers.passing.replace.of(passing) : [] },
        problems
          ? setDiagnostics(
              state,
              problems.map((problem) => diagnostic(problem, state)),
            )
          : {},
        {
          effects: unfoldLines(
            state,
            mustShow.map(({ line }) => line),
          ),
        },
      );
      transactions.push(marking);
    }
    if (transactions.length > 0) this.view.dispatch(transactions);
  }

  /** What puts another text in, unless the user is in the middle of typing. Undo does not go back past it. */
  private replacing(text: string): Transaction[] {
    const { state } = this.view;
    const doc = state.toText(text);
    if (this.pause !== undefined || state.doc.eq(doc)) return [];
    const replacement = state.update({
      changes: { from: 0, to: state.doc.length, insert: doc },
      selection: { anchor: 0 },
      effects: this.undoHistory.reconfigure([]),
      annotations: [fromApp.of(true), Transaction.addToHistory.of(false)],
    });
    const effects = [this.undoHistory.reconfigure(history()), ...foldClutter(doc, this.options.language)];
    return [replacement, replacement.state.update({ effects })];
  }

  /** Scrolls a line into view if it is not there. Only the editor scrolls, never the page around it. */
  reveal(line: number): void {
    const { scrollDOM } = this.view;
    this.revealed = line;
    this.view.requestMeasure({
      key: this,
      read: (view) => view.lineBlockAt(view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines)).from),
      write: ({ top, height }) => {
        const [above, room] = [top - scrollDOM.scrollTop, scrollDOM.clientHeight];
        // The line above is the one that has just run.
        const margin = Math.max(0, Math.min(2 * this.view.defaultLineHeight, (room - height) / 2));
        if (above < margin || above + height + margin / 2 > room) scrollDOM.scrollTop = top - 1.2 * margin;
      },
    });
  }

  destroy(): void {
    uncommitted.delete(this.flush);
    this.resizes.disconnect();
    clearTimeout(this.pause);
    this.view.destroy();
  }
}
