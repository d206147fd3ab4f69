import { isObject, type Json, objectIn } from '../json.js';
import { handleInLink, idInLink } from '../parts/links.js';
import { isAbsent, isTrue, type PointerParts } from '../parts/post-parts.js';
import { memberReader } from '../parts/python-text.js';

/** How tables say that there is none. A list, as in twint's `reply_to`, holds people. */
const NO_POST = /^(?:false|-1|0)(?:\.0)?$|^\[/i;
const linkInCell = memberReader('url');

const pointerAt = (link: unknown): PointerParts => ({ id: idInLink(link), author: handleInLink(link) });

function pointerToRecord(post: Json): PointerParts {
  const linked = pointerAt(post.url);
  return {
    id: post.id_str ?? (typeof post.id === 'string' ? post.id : (linked.id ?? post.id)),
    author: post.author ?? post.user ?? post.account?.acct ?? linked.author,
  };
}

function pointerInCell(cell: unknown): PointerParts {
  if (typeof cell !== 'string') return isObject(cell) ? pointerToRecord(cell) : { id: cell };
  if (cell[0] === '{') return pointerToRecord(objectIn(cell) ?? { url: linkInCell(cell) });
  if (/^https?:/.test(cell)) return pointerAt(cell);
  return { id: /^\d/.test(cell) || !isTrue(cell) ? cell : undefined };
}

/** The post that a cell points to, if it does, with what another cell says of its author. */
export function pointerIn(cell: unknown, author?: unknown): PointerParts | undefined {
  if (isAbsent(cell) || Array.isArray(cell) || (!isObject(cell) && NO_POST.test(String(cell)))) return undefined;
  const pointer = pointerInCell(cell);
  if (!isAbsent(author)) pointer.author = author;
  return pointer;
}
