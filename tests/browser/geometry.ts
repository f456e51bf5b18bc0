// What can be seen on the screen, measured. Text in the DOM does not show that anyone can read it.

import type { Locator } from "@playwright/test";

/**
 * What is wrong with how an app is drawn, a line for each fault: text that is cut off or overlaps, lanes of unequal
 * width, and a picture, a touched register or the next instruction that is not whole. With `inWindow`, the picture and
 * the registers must also be in the window, and clear of the buttons.
 */
export function faults(app: Locator, inWindow: boolean): Promise<string[]> {
  return app.evaluate((root, mustBeInWindow) => {
    interface Box {
      left: number;
      right: number;
      top: number;
      bottom: number;
    }
    const found = new Set<string>();
    const name = (node: Node): string => `"${node.textContent?.trim().slice(0, 40)}"`;
    const common = (a: Box, b: Box): Box => ({
      left: Math.max(a.left, b.left),
      right: Math.min(a.right, b.right),
      top: Math.max(a.top, b.top),
      bottom: Math.min(a.bottom, b.bottom),
    });
    const isAcross = (inner: Box, outer: Box): boolean =>
      inner.left > outer.left - 1.5 && inner.right < outer.right + 1.5;
    const isDown = (inner: Box, outer: Box): boolean => inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;
    const clippers = (element: Element): Element[] => {
      const all = [];
      for (let around: Element | null = element; around; around = around.parentElement) {
        if (getComputedStyle(around).overflow !== "visible") all.push(around);
      }
      return all;
    };
    const view: Box = { left: 0, top: 0, right: document.documentElement.clientWidth, bottom: innerHeight };

    const texts: { node: Node; box: Box; layer: Element | null }[] = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const parent = node.parentElement;
      if (!parent?.checkVisibility() || !node.textContent?.trim() || parent.closest(".cm-editor, .unseen, select"))
        continue;
      const range = document.createRange();
      range.selectNode(node);
      const [around, own] = [clippers(parent), parent.closest(".cell, button, .pane, .slot")];
      const scrollsAcross = parent.closest(".cases") !== null;
      for (const line of range.getClientRects()) {
        // The type's own box is higher than a tight line.
        let box: Box = { left: line.left, right: line.right, top: line.top + 3, bottom: line.bottom - 3 };
        const frames = [view, ...[own ?? [], around].flat().map((frame) => frame.getBoundingClientRect())];
        if (!scrollsAcross && !frames.every((frame) => isAcross(box, frame)))
          found.add(`${name(node)} is cut at the side`);
        for (const clipper of around) {
          const [frame, scrolls] = [clipper.getBoundingClientRect(), getComputedStyle(clipper).overflowY === "auto"];
          if (scrolls && frame.height < 16) found.add(`${name(node)} has no room`);
          if (!scrolls && box.top < box.bottom && !isDown(box, frame)) found.add(`${name(node)} is cut at the foot`);
          box = common(box, frame);
        }
        texts.push({ node, box, layer: parent.closest(".transport, .notice, .cases th") });
      }
    }
    texts.forEach((a, index) => {
      for (const b of texts.slice(index + 1).filter((b) => b.layer === a.layer && b.node !== a.node)) {
        const { left, right, top, bottom } = common(a.box, b.box);
        if (right - left > 1 && bottom - top > 1) found.add(`${name(a.node)} overlaps ${name(b.node)}`);
      }
    });

    for (const row of root.querySelectorAll(".lane-row")) {
      const widths = [...row.children].map((cell) => cell.getBoundingClientRect().width);
      if (Math.max(...widths) - Math.min(...widths) > 1) found.add(`the lanes of ${name(row)} are of unequal width`);
    }
    const buttons = root.querySelector(".transport")?.getBoundingClientRect();
    const clear = { ...view, top: Math.max(0, buttons?.bottom ?? 0) };
    for (const part of root.querySelectorAll(".picture h2, .flow > div, .sum:not(:empty), .register.touched")) {
      const box = part.getBoundingClientRect();
      const own = clippers(part).filter((clipper) => mustBeInWindow || clipper.closest(".debugger"));
      const frames = [...own.map((clipper) => clipper.getBoundingClientRect()), ...(mustBeInWindow ? [clear] : [])];
      if (!frames.every((frame) => isAcross(box, frame) && isDown(box, frame)))
        found.add(`${name(part)} is not in view`);
    }
    for (const line of root.querySelectorAll(".asm .line-next")) {
      const [box, frame] = [line.getBoundingClientRect(), line.closest(".cm-scroller")?.getBoundingClientRect()];
      if (!frame || !isDown(box, frame)) found.add(`the next instruction, ${name(line)}, is not in view`);
    }
    for (const pane of root.querySelectorAll(".pane")) {
      const { width, height } = pane.getBoundingClientRect();
      if (width < 170 || height < 48) found.add(`${name(pane)} is ${Math.round(width)} by ${Math.round(height)}`);
    }
    return [...found];
  }, inWindow);
}
