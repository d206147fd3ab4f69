const IMPORT = /^import (?:\{([^}]*)\} from |[^;"]* from )?"([^"]+)";$/gm;
const EXPORT = /^export \{([^}]*)\};$/m;
/** An enum is left alone: its first value reads the variable itself. */
const VARIABLE = /^var (?=\w+ = (?!\/\* @__PURE__ \*\/ \(\())/gm;

const namesIn = (list: string | undefined, side: 0 | -1): string[] =>
  list?.match(/[^,\s][^,\n]*/g)?.map((item) => item.trim().split(' as ').at(side) as string) ?? [];

/**
 * Puts the body of one of esbuild's chunks inside a function. V8 assumes that a module's imports, functions and `var`s
 * may change, and checks them at every use. Inside a function it sees that they never do, and scoring is 7% faster.
 * So no source file may export a variable that it assigns again, or start a template's line as a statement would.
 */
export function withFixedBindings(chunk: string): string {
  const imports = [...chunk.matchAll(IMPORT)];
  const given = imports.flatMap(([, list, path]) => (path.startsWith('.') ? namesIn(list, -1) : []));
  const [exportLine = '', exported] = EXPORT.exec(chunk) ?? [];
  const made = [...new Set(namesIn(exported, 0))].filter((name) => !given.includes(name));
  const body = chunk.replace(IMPORT, '').replace(EXPORT, '').replace(VARIABLE, 'let ');
  return [
    ...imports.map(([line]) => line),
    `const { ${made} } = (function (${given}) {${body}return { ${made} };\n})(${given});`,
    exportLine,
  ].join('\n');
}
