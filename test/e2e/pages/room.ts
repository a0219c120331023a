// Measures how text sits in the window.
import type { Locator, Page } from "@playwright/test";

/** How many lines of text are whole in view, cut by no edge of the window or of anything that scrolls. */
export function linesInView(within: Locator) {
  return within.evaluate((root) => {
    const middles: number[] = [];
    const range = document.createRange();
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      range.selectNode(text);
      for (const { left, top, bottom, width } of text.textContent!.trim() ? range.getClientRects() : []) {
        const isSeen = (y: number) => text.parentElement!.contains(document.elementFromPoint(left + width / 2, y));
        const middle = (top + bottom) / 2;
        if (isSeen(top + 2) && isSeen(bottom - 2) && middles.every((other) => Math.abs(other - middle) > 8))
          middles.push(middle);
      }
    }
    return middles.length;
  });
}

/** The words of code that run over two lines though one would hold them, and texts that are cut beside free space. */
export function layoutFaults(page: Page) {
  return page.evaluate(() => {
    const faults: string[] = [];
    const range = document.createRange();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      let block = text.parentElement!;
      if (!getComputedStyle(block).fontFamily.includes("monospace")) continue;
      while (getComputedStyle(block).display === "inline") block = block.parentElement!;
      for (const { 0: word, index } of text.textContent!.matchAll(/[\w$]{2,}/g)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
        const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
        if (pieces.some(({ top }) => top > pieces[0].top + 4) && width < block.clientWidth - 20)
          faults.push(`"${word}" is broken in .${block.className}`);
      }
    }
    for (const cut of document.querySelectorAll(".clip")) {
      const row = cut.parentElement!;
      const { display, flexDirection, paddingLeft, paddingRight } = getComputedStyle(row);
      if (cut.scrollWidth <= cut.clientWidth + 1 || display !== "flex" || flexDirection !== "row") continue;
      // A column of names keeps one width down its rows.
      if (getComputedStyle(cut).flexShrink === "0") continue;
      const used = [...row.childNodes].reduce(
        (sum, child) => {
          range.selectNodeContents(child);
          const own = child instanceof Element ? child.getBoundingClientRect().width : Infinity;
          const isFiller = !(child instanceof Element) || getComputedStyle(child).flexGrow !== "0";
          return sum + (isFiller ? Math.min(own, range.getBoundingClientRect().width) : own);
        },
        parseFloat(paddingLeft) + parseFloat(paddingRight),
      );
      if (row.clientWidth - used > 48) faults.push(`"${cut.textContent!.slice(0, 40)}" is cut in .${row.className}`);
    }
    return faults;
  });
}
