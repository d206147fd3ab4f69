import { xLink } from '../parts/links.js';
import { isAbsent, type PostParts, personOf, says } from '../parts/post-parts.js';
import { textOfHtml } from '../shapes/mastodon.js';
import { unescapedX, withoutPrefix } from '../shapes/x.js';

const REDDIT_BLANK = /^\[(?:deleted|removed)\]$/;
/** Tools keep a spreadsheet from rounding an id by writing it as x123, ID:123 or ="123". */
const GUARDED_ID = /^(?:x|id:? ?|=?["'])(\d+)["']?$/i;
/** snscrape's users turn into their links when they are saved as text. */
const X_PROFILE = /^https:\/\/(?:twitter|x)\.com\//;

function mendX(parts: PostParts): void {
  for (const post of [parts, parts.repost_of, parts.reply_to, parts.quote_of]) {
    if (typeof post?.id === 'string') post.id = post.id.trim().replace(GUARDED_ID, '$1');
    if (typeof post?.author === 'string') post.author = post.author.replace(X_PROFILE, '');
  }
  if (isAbsent(parts.url)) parts.url = xLink(personOf(parts.author).name, parts.id);
  // A repost's counts are the original's.
  if (parts.repost) parts.engagement = undefined;
  if (typeof parts.text !== 'string') return;
  // A prefix that the collector does not vouch for was typed by hand, and is part of what was said.
  if (parts.repost) withoutPrefix(parts);
  parts.text = unescapedX(parts.text as string);
}

function mendReddit(parts: PostParts, title: unknown): void {
  const body = isAbsent(parts.text) || says(parts.text, REDDIT_BLANK) ? null : parts.text;
  if (typeof title === 'string' && title) parts.text = typeof body === 'string' ? `${title}\n\n${body}` : title;
  else if (parts.text !== undefined) parts.text = body;
  // Reddit escapes the same three characters.
  if (typeof parts.text === 'string') parts.text = unescapedX(parts.text);
  // A parent's id opens with its kind, which its own row leaves out.
  if (typeof parts.reply_to?.id === 'string') parts.reply_to.id = parts.reply_to.id.replace(/^t[13]_/, '');
  if (says(parts.author, REDDIT_BLANK)) parts.author = undefined;
  if (says(parts.url, /^\/r\//)) parts.url = `https://www.reddit.com${parts.url}`;
  // A submission's `url` is whatever it links to.
  else if (!says(parts.url, /reddit\.com\/r\//))
    parts.url = title && says(parts.id, /^[a-z\d]{5,8}$/) ? `https://redd.it/${parts.id}` : undefined;
}

function mendMastodon(parts: PostParts): void {
  if (says(parts.text, /^<p[ >]/)) parts.text = textOfHtml(parts.text as string);
}

/** What a service's posts still need once they are out of their columns. */
export const SERVICE_MENDS = { x: mendX, reddit: mendReddit, mastodon: mendMastodon };
