import { useState } from 'react';

/** A choice that this browser remembers. Where storage is refused, it lasts as long as the page. */
export function usePreference(name: string, initial: string): [string, (value: string) => void] {
  const key = `dragoman.${name}`;
  const [value, setValue] = useState(() => withStorage(() => localStorage.getItem(key)) ?? initial);
  return [
    value,
    (next) => {
      setValue(next);
      withStorage(() => localStorage.setItem(key, next));
    },
  ];
}

export function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
