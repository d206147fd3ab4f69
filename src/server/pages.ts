import { existsSync, readFileSync } from 'node:fs';
import { InputError } from '../errors.js';
import { packagePath } from '../package-path.js';

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#16202e"/>' +
    '<path d="M4 13h3l3-6 4 11 3-7h3" fill="none" stroke="#fff" stroke-width="2" stroke-linejoin="round"/></svg>',
);
const STYLE_LINK = '<link rel="stylesheet" href="page/style.css">';

export function pageAsset(name: 'live.js' | 'report.js' | 'style.css'): string {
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

export function signInPage(wasWrong: boolean): string {
  return htmlDocument(
    STYLE_LINK,
    `<form class="card sign-in" method="post">
<h1>moodwire</h1>
<label for="token">Enter this deployment's token to see the dashboard.</label>
<input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
${wasWrong ? '<p class="negative" role="alert">That is not the token.</p>' : ''}
<button class="button primary">Sign in</button>
</form>`,
  );
}
