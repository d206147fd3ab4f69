import { createHash } from 'node:crypto';
import type { Archive } from '../../archive/archive.js';
import { inScope, type Scope } from '../api/scope.js';
import { pastIn } from '../api/status.js';
import { htmlDocument, NO_SCRIPT, pageAsset } from '../pages.js';
import type { Present } from '../present.js';
import type { ReportContents } from './contents.js';
import { gather } from './gather.js';

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

function pageOf(contents: ReportContents): string {
  const [script, style] = [pageAsset('report.js'), pageAsset('style.css')];
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data:; base-uri 'none'`;
  // With no `<` in it, no post can end the element.
  const data = JSON.stringify(contents).replaceAll('<', '\\u003c');
  return htmlDocument(
    `<meta http-equiv="content-security-policy" content="${policy}">\n<style>${style}</style>`,
    `${NO_SCRIPT}\n<script id="data" type="application/json">${data}</script>\n<script type="module">${script}</script>`,
  );
}

/** The dashboard's views of a period, as one file that needs no server and makes no request. */
export function reportHtml(
  archive: Archive,
  query: URLSearchParams,
  { title, present }: { title?: string; present?: Present } = {},
): Promise<string> {
  const work = async (scope: Scope): Promise<string> =>
    pageOf({ title, past: await pastIn(scope), ...(await gather(scope, query)) });
  return inScope(archive, work, present);
}
