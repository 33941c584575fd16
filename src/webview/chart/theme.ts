import { useEffect, useState } from 'preact/hooks';

/** The theme's colours, resolved: a canvas cannot use CSS variables. */
export interface Theme {
  readonly text: string;
  readonly muted: string;
  readonly grid: string;
  readonly background: string;
  readonly positive: string;
  readonly font: string;
  readonly series: readonly string[];
}

export const SERIES_COUNT = 6;

const DASHES = [
  [6, 3],
  [2, 2.5],
  [9, 3, 2, 3],
];

/** The series in the headline is solid. The others differ in dash and in marker, as well as in colour. */
export function dashOf(series: number, isSolid: boolean): number[] {
  return isSolid ? [] : [...DASHES[series % DASHES.length]];
}

export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useEffect(() => {
    const observer = new MutationObserver(() => setTheme(readTheme()));
    for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
    return () => observer.disconnect();
  }, []);
  return theme;
}

export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const read = (name: string) => style.getPropertyValue(name).trim();
  return {
    text: read('--text'),
    muted: read('--muted'),
    grid: read('--grid'),
    background: read('--background'),
    positive: read('--positive'),
    font: style.fontFamily,
    series: Array.from({ length: SERIES_COUNT }, (_, index) => read(`--series-${index}`)),
  };
}
