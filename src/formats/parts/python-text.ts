const BYTES = /^b(?:'(?:[ -&(-[\]-~]|\\[ -~])*'|"(?:[ !#-[\]-~]|\\[ -~])*")$/;
const ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)/g;
const LETTER_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export const characterOf = (hex: string): string => String.fromCodePoint(Number.parseInt(hex, 16));

const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, code) => (code.length > 1 ? characterOf(code.slice(1)) : (LETTER_ESCAPES[code] ?? code)));

/** A script that saves encoded text writes b'it\xe2\x80\x99s'. */
export const isPythonBytes = (text: string): boolean => BYTES.test(text);

export const arePythonBytes = (texts: readonly string[]): boolean =>
  texts.filter(isPythonBytes).length * 2 > texts.length;

export const fromPythonBytes = (text: string): string =>
  isPythonBytes(text) ? Buffer.from(unescaped(text.slice(2, -1)), 'latin1').toString() : text;

/** A data frame saves a nested record in its cell, as Python or JSON writes it. This reads the first of `names` there. */
export function memberReader(...names: string[]): (cell: string) => string | undefined {
  const member = new RegExp(String.raw`["'](?:${names.join('|')})["']: ?u?(?:(\d+)|(["'])((?:(?!\2)[^\\]|\\.)+)\2)`);
  return (cell) => {
    const [, digits, , text] = member.exec(cell) ?? [];
    return text === undefined ? digits : unescaped(text);
  };
}
