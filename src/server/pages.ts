import { existsSync, readFileSync } from 'node:fs';
import { escapeText } from 'entities/escape';
import { InputError } from '../errors.js';
import { packagePath } from '../package-path.js';

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#16202e"/>' +
    '<path d="M4 13h3l3-6 4 11 3-7h3" fill="none" stroke="#fff" stroke-width="2" stroke-linejoin="round"/></svg>',
);
const STYLE_LINK = '<link rel="stylesheet" href="page/style.css">';

export function pageAsset(name: 'live.js' | 'report.js' | 'sign-in.js' | 'style.css'): string {
  const path = packagePath(`dist/page/${name}`);
  if (!existsSync(path)) throw new InputError('The dashboard page is not built: run `npm run build`.');
  return readFileSync(path, 'utf8');
}

export function htmlDocument(head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>moodwire</title>
${head}
<link rel="icon" href="data:image/svg+xml,${ICON}">
</head>
<body>
${body}
</body>
</html>
`;
}

export const NO_SCRIPT = '<noscript>This page needs JavaScript.</noscript>';

export const DASHBOARD_PAGE = htmlDocument(
  `${STYLE_LINK}\n<script type="module" src="page/live.js"></script>`,
  NO_SCRIPT,
);

interface Entrance {
  /** No token is set, so whoever signs out is the admin. */
  isOpen: boolean;
  hasProvider: boolean;
  problem?: string | undefined;
}

export function signInPage({ isOpen, hasProvider, problem = '' }: Entrance): string {
  const open = `<p>That access has ended. This server has no token, so whoever reaches it is its admin.</p>
<button class="button primary">Continue as admin</button>`;
  const asking = `${hasProvider ? '<a class="button primary" href="sign-in">Use single sign-on</a>' : ''}
<label for="token">${hasProvider ? 'Or enter' : 'Enter'} your key, or this deployment's token.</label>
<input id="token" name="token" type="password" autocomplete="current-password" required${hasProvider ? '' : ' autofocus'}>
<button class="button${hasProvider ? '' : ' primary'}">Sign in</button>`;
  return htmlDocument(
    `${STYLE_LINK}\n<script type="module" src="page/sign-in.js"></script>`,
    `<main><form class="card sign-in" method="post" action="${isOpen ? 'sign-out' : './'}">
<h1>moodwire</h1>
${isOpen ? open : asking}
<p class="negative" role="alert">${escapeText(problem)}</p>
</form></main>`,
  );
}
