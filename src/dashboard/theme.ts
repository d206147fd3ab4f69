import { SharedValue } from './shared-value.js';
import { withStorage } from './storage.js';

const STORAGE_KEY = 'moodwire-theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme belongs to the reader, not to a view: the URL only gives a wall display its first one. */
let chosen =
  new URLSearchParams(location.hash.slice(1)).get('theme') ?? withStorage((storage) => storage.getItem(STORAGE_KEY));

export const isDark = new SharedValue(false);

function apply(): void {
  document.documentElement.dataset.theme = chosen ?? '';
  isDark.set(chosen === 'dark' || (chosen !== 'light' && systemDark.matches));
}
systemDark.addEventListener('change', apply);
apply();

export function chooseTheme(theme: 'light' | 'dark'): void {
  chosen = theme;
  withStorage((storage) => storage.setItem(STORAGE_KEY, theme));
  apply();
}

/** A colour of the style sheet as a canvas needs it. */
export function colour(name: string, opacity = 1): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${name})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return `rgb(${channels.slice(0, 3).join(' ')} / ${opacity})`;
}
