// What the app draws on an editor's lines: a tint, a sign in the gutter, a note at the end, a hint on the first word.

import { type EditorState, type Extension, type Range, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, type Tooltip, WidgetType, gutter, hoverTooltip } from "@codemirror/view";

export interface Mark {
  line: number;
  /** The style sheet draws a mark of kind K through the classes `line-K`, `sign-K` and `note-K`. */
  kind: string;
  sign?: string;
  note?: string;
  hint?: string;
}

function span(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

class Note extends WidgetType {
  constructor(readonly mark: Mark) {
    super();
  }

  override eq({ mark }: Note): boolean {
    return mark.kind === this.mark.kind && mark.note === this.mark.note;
  }

  // Drawn by CSS from an attribute, so that it is never selected, copied or searched as part of the text.
  toDOM(): HTMLElement {
    const note = span(`note note-${this.mark.kind}`, "");
    note.dataset.note = note.title = this.mark.note ?? "";
    return note;
  }
}

class Sign extends GutterMarker {
  constructor(readonly mark: Mark) {
    super();
  }

  override eq({ mark }: Sign): boolean {
    return mark.kind === this.mark.kind && mark.sign === this.mark.sign;
  }

  override toDOM(): HTMLElement {
    return span(`sign sign-${this.mark.kind}`, this.mark.sign ?? "");
  }
}

interface Drawn {
  decorations: RangeSet<Decoration>;
  signs: RangeSet<Sign>;
}

function draw(marks: Mark[], { doc }: EditorState): Drawn {
  const decorations: Range<Decoration>[] = [];
  const signs: Range<Sign>[] = [];
  for (const mark of marks.filter(({ line }) => line >= 1 && line <= doc.lines)) {
    const { from, to } = doc.line(mark.line);
    decorations.push(Decoration.line({ class: `line-${mark.kind}`, hint: mark.hint }).range(from));
    if (mark.note) decorations.push(Decoration.widget({ widget: new Note(mark), side: 1 }).range(to));
    if (mark.sign) signs.push(new Sign(mark).range(from));
  }
  return { decorations: Decoration.set(decorations, true), signs: RangeSet.of(signs, true) };
}

/** A set of marks that is replaced as a whole, and that follows its lines through edits until then. */
export class Layer {
  readonly replace = StateEffect.define<Mark[]>();
  readonly field = StateField.define<Drawn>({
    create: () => ({ decorations: Decoration.none, signs: RangeSet.empty as RangeSet<Sign> }),
    update: ({ decorations, signs }, { changes, effects, state }) => {
      for (const effect of effects) if (effect.is(this.replace)) return draw(effect.value, state);
      return { decorations: decorations.map(changes), signs: signs.map(changes) };
    },
    provide: (field) => EditorView.decorations.from(field, (drawn) => drawn.decorations),
  });
}

function hintAt(layers: Layer[], state: EditorState, position: number): Tooltip | null {
  const line = state.doc.lineAt(position);
  const word = /\S+/.exec(line.text);
  if (!word || position > line.from + word.index + word[0].length) return null;
  const hints: string[] = [];
  for (const { field } of layers) {
    state.field(field).decorations.between(line.from, line.from, (_from, _to, decoration) => {
      const { hint } = decoration.spec as Partial<Mark>;
      if (hint) hints.push(hint);
    });
  }
  if (hints.length === 0) return null;
  const pos = line.from + word.index;
  return { pos, end: pos + word[0].length, create: () => ({ dom: span("hint", hints.join("\n")) }) };
}

export function showLayers(layers: Layer[], onGutter: (view: EditorView, line: { from: number }) => boolean): Extension {
  return [
    layers.map((layer) => layer.field),
    gutter({
      class: "signs",
      markers: (view) => layers.map((layer) => view.state.field(layer.field).signs),
      domEventHandlers: { click: onGutter },
    }),
    hoverTooltip((view, position) => hintAt(layers, view.state, position)),
  ];
}
