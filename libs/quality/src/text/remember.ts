const MOST_REMEMBERED = 1000;

/** Keeps what is worked out from a string that recurs, up to a bound. */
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

/** The same for one UTF-16 code unit, in a table: the gates look at every character of a book. */
export function perCharacter<T>(compute: (character: string) => T): (code: number) => T {
  let known: (T | undefined)[] | undefined;
  return (code) =>
    ((known ??= new Array<T | undefined>(0x10000))[code] ??= compute(String.fromCharCode(code)));
}
