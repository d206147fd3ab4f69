import { expect, it } from 'vitest';
import { withFixedBindings } from '../scripts/fix-bindings.js';

it("keeps a chunk's imports, enums, variables and exports working", async () => {
  const chunk = `import { basename as name } from "node:path";
var Kind = /* @__PURE__ */ ((Kind2) => {
  Kind2[Kind2["Word"] = 3] = "Word";
  return Kind2;
})(Kind || {});
var calls = 0;
function next() {
  return name("a/b") + ++calls;
}
export {
  Kind,
  next as nextName
};`;
  const fixed = withFixedBindings(chunk);
  const { Kind, nextName } = await import(`data:text/javascript,${encodeURIComponent(fixed)}`);
  expect([Kind.Word, nextName(), nextName()]).toEqual([3, 'b1', 'b2']);
  expect(fixed).toContain('let calls');
});
