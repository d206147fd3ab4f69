// The sign-in page. It adds nothing to the browser's history, and keeps the view that was asked for.
import './theme.js';

const form = document.querySelector('form') as HTMLFormElement;
const problem = document.querySelector('[role=alert]') as HTMLElement;

// A revoked link, or the provider's answer, must not be sent again by a reload.
history.replaceState(null, '', `./${location.hash}`);

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ token: form.querySelector('input')?.value ?? '' });
  const response = await fetch(form.action, { method: 'POST', body, redirect: 'manual' }).catch(() => undefined);
  if (response?.type === 'opaqueredirect' || response?.ok) return location.reload();
  if (response?.status === 401) problem.textContent = 'That is not the token, nor a key in use.';
  else problem.textContent = response ? await response.text() : 'The server does not answer.';
});

document.querySelector('a')?.addEventListener('click', (event) => {
  event.preventDefault();
  location.replace(`sign-in?${new URLSearchParams({ view: location.hash.slice(1) })}`);
});
