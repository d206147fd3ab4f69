// Figures and words for messages, which are in English wherever they are read. The page has the reader's own formats.

export const points = (net: number | null): string =>
  `${(net ?? 0) >= 0.005 ? '+' : ''}${Number(((net ?? 0) * 100).toFixed())}`;
export const whole = (count: number): string => Math.round(count).toLocaleString('en');
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${whole(count)} ${count === 1 ? one : many}`;
export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? 'under 1%' : `${Math.round(share * 100)}%`;

/** `2027-01-31 09:30`, from an ISO 8601 time. */
export const shortTime = (time: string): string => time.slice(0, 16).replace('T', ' ');

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');
