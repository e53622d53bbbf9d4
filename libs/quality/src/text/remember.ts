const MOST_REMEMBERED = 50_000;

/** Words recur, so what is worked out from one is kept, up to a bound. */
export function remember<T>(compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    let value = known.get(word);
    if (value === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(word, (value = compute(word)));
    }
    return value;
  };
}
