// Keeps a step's whole picture and the registers that it touched in view, in whatever room a side has.

/** The width of a monospaced character, in em. */
const CHARACTER = 0.602;
const MARGIN = 6;

/** The register that says which lanes are on counts as touched by every step. */
const TOUCHED = ".register.touched, .register.striped:first-child:has(~ .touched)";

function extent(elements: Element[]): { top: number; bottom: number } {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  return { top: top - MARGIN, bottom: bottom + MARGIN };
}

/** The nearest box around an element that is scrolled. A host's own page is left where it is. */
function scrollerOf(element: Element): Element | null {
  if (element.getRootNode() !== document) return null;
  for (let around = element.parentElement; around && around !== document.body; around = around.parentElement) {
    if (getComputedStyle(around).overflowY === "auto" && around.scrollHeight > around.clientHeight) return around;
  }
  return document.scrollingElement;
}

/** Scrolls down until `bottom` shows, but never so far that `top` is under the buttons. It never scrolls up. */
function scrollDownTo(element: Element, top: number, bottom: number): void {
  const scroller = scrollerOf(element);
  if (!scroller) return;
  const view =
    scroller === document.scrollingElement ? { top: 0, bottom: innerHeight } : scroller.getBoundingClientRect();
  const buttons = element.closest(".debugger")?.querySelector(".transport");
  const covered = buttons && scroller.contains(buttons) ? buttons.clientHeight : 0;
  scroller.scrollTop += Math.max(0, Math.min(bottom - view.bottom, top - view.top - covered));
}

/** Scrolls the Memory view, and nothing around it, to what the last step stored. */
function showStore(side: Element): void {
  const stored = side.closest(".debugger")?.querySelector(".region .cell.written");
  const scroller = stored?.closest(".scroll");
  if (!stored || !scroller) return;
  const [{ top, bottom }, view] = [extent([stored]), scroller.getBoundingClientRect()];
  scroller.scrollTop += Math.min(top - view.top, Math.max(0, bottom - view.bottom));
}

export function bringIntoView(element: Element): void {
  // The debugger has its height only once the engine has answered.
  const grown = new ResizeObserver(() => {
    // In an exercise, the grade that the debugger explains stays in view.
    const { top, bottom } = extent([element, ...(element.parentElement?.querySelectorAll(":scope > .grade") ?? [])]);
    scrollDownTo(element, top, bottom);
    if (element.querySelector(".register")) grown.disconnect();
  });
  grown.observe(element);
}

export class Fitter {
  private readonly resizes = new ResizeObserver(() => (this.frame ||= requestAnimationFrame(() => this.resized())));
  private frame = 0;
  private room = 0;

  constructor(
    private readonly side: HTMLElement,
    private readonly reportRoom: (characters: number) => void,
  ) {
    for (const part of [side, ...side.querySelectorAll(".picture, .register-list")]) this.resizes.observe(part);
  }

  private resized(): void {
    this.frame = 0;
    const list = this.side.querySelector(".registers > .scroll");
    const scrolled = list?.scrollTop ?? 0;
    this.fit(false);
    // Opening out a register far down the list must not take the list back to its top.
    if (list?.querySelector("[aria-expanded=true]")) list.scrollTop = scrolled;
  }

  /** `follows` says that the user has moved through the run, so that the page may scroll to what happened. */
  fit(follows: boolean): void {
    const { side } = this;
    const list = side.querySelector<HTMLElement>(".registers > .scroll");
    const touched = [...side.querySelectorAll(TOUCHED)];
    // Trying the roomier look again would make the asm above the picture lose its place.
    const asm = side.querySelector(".cm-scroller");
    const asmScrolled = asm?.scrollTop ?? 0;
    side.removeAttribute("data-gathered");
    side.removeAttribute("data-tight");
    side.style.removeProperty("--touched");
    this.measureRoom();
    if (list && touched.length > 0) {
      const needed = (): number => extent(touched).bottom - extent(touched).top;
      const isShort = (): boolean => needed() > list.clientHeight || side.scrollHeight > side.clientHeight;
      // Each remedy costs more than the last: the registers' order, the picture's air, and then a scroll bar.
      side.toggleAttribute("data-gathered", isShort());
      side.toggleAttribute("data-tight", isShort());
      // A picture of matrices shows the dozens of registers that its step touched, so the list need not hold them all.
      if (isShort() && !side.querySelector(".matrices")) side.style.setProperty("--touched", `${Math.ceil(needed())}px`);
      const [{ top, bottom }, view] = [extent(touched), list.getBoundingClientRect()];
      list.scrollTop += Math.min(top - view.top, Math.max(0, bottom - view.bottom));
    }
    if (asm) asm.scrollTop = asmScrolled;
    const shown = [...side.querySelectorAll(".picture"), ...touched];
    if (follows && shown.length > 0) scrollDownTo(side, extent(shown).top + MARGIN, extent(shown).bottom);
    if (follows) requestAnimationFrame(() => showStore(side));
  }

  private measureRoom(): void {
    const picture = this.side.querySelector(".picture");
    if (!picture) return;
    const style = getComputedStyle(picture);
    const size = parseFloat(style.fontSize) - 1;
    const beside = parseFloat(getComputedStyle(picture.lastElementChild ?? picture).getPropertyValue("--beside-lanes"));
    const room = Math.max(0, Math.floor((picture.clientWidth / size - beside) / CHARACTER));
    if (room !== this.room) this.reportRoom((this.room = room));
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
  }
}
