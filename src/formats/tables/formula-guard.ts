/** A spreadsheet would run text that starts so, even after blanks. An author's own ' gets one more, to tell it from ours. */
export const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** A cell's text as it was before `csvLines` wrote it. */
export const unguarded = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);
