import { languageName } from '#contracts/languages';
import { useId, type ComponentProps } from 'react';

const SUGGESTED =
  'ar bg bn ca cs da de el en es et eu fa fi fr ga gl he hi hr hu id is it ja ko la lt lv ms nb nl pl pt pt-BR ro ru sk sl sr sv sw ta th tr uk ur vi zh-Hans zh-Hant';
const NAMES = SUGGESTED.split(' ').map(languageName).sort();

/** Suggests common languages, and takes any tag or English name. */
export function LanguageInput(props: ComponentProps<'input'>) {
  const list = useId();
  return (
    <>
      <input {...props} list={list} autoComplete="off" spellCheck={false} />
      <datalist id={list}>
        {NAMES.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
