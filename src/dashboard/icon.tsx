import type { JSX } from 'preact';

const PATHS = {
  pulse: 'M3 13h4l3-7 4 12 3-8h4',
  back: 'M14 6l-6 6 6 6',
  close: 'M7 7l10 10M17 7L7 17',
  download: 'M12 4v11m-5-4l5 5 5-5M5 20h14',
  warning: 'M12 4L2.5 20h19L12 4zm0 6v4.5m0 2.7v.1',
  tick: 'M5 12.5l4.5 4.5L19 7.5',
  dark: 'M20 14.5A8.5 8.5 0 119.5 4 7 7 0 0020 14.5z',
  light:
    'M12 8a4 4 0 100 8 4 4 0 000-8zm0-5v1m0 16v1m9-9h-1M4 12H3m15.4-6.4l-.8.8M6.4 17.6l-.8.8m12.8 0l-.8-.8M6.4 6.4l-.8-.8',
  calendar: 'M5 6h14v14H5zM5 10.5h14M9 4v3m6-3v3',
  page: 'M6 3h8l4 4v14H6zm3 9h6m-6 4h6',
  search: 'M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM20 20l-4.8-4.8',
  outward: 'M8 16l8-8m-6.5 0H16v6.5',
  leave: 'M10 4H5v16h5m5-12l4 4-4 4m4-4H10',
  up: 'M12 19V5m-6 6l6-6 6 6',
  down: 'M12 5v14m-6-6l6 6 6-6',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
