import { baseLanguage } from '#contracts';
import { fold } from '../text/words.js';

/** Phrases that could stand in a post about any book. Written from general knowledge of each language. */
const FILLER: Record<string, string> = {
  en: `rich tapestry, stands as a testament, is a testament to, timeless wisdom, timeless classic, timeless masterpiece,
    delve into, delves into, delving into, in today's fast-paced world, in today's world, treasure trove, hidden gem,
    continues to resonate, resonates to this day, invaluable insights, embark on a journey, fascinating glimpse,
    it is important to note, stood the test of time, indelible mark, whether you're a, whether you are a, a must-read,
    needs no introduction, in this blog post, as an ai, as a language model, i hope this helps`,
  es: `rico tapiz, sabiduría atemporal, clásico atemporal, en el mundo actual, en el mundo de hoy, joya oculta,
    sigue resonando, huella imborrable, es importante destacar, sumérgete en, viaje fascinante, lectura obligada,
    no necesita presentación, como modelo de lenguaje`,
  fr: `riche tapisserie, sagesse intemporelle, classique intemporel, dans le monde d'aujourd'hui, joyau caché,
    continue de résonner, marque indélébile, empreinte indélébile, il est important de noter, plongez dans,
    voyage fascinant, lecture incontournable, en tant que modèle de langage`,
  de: `zeitlose weisheit, zeitloser klassiker, zeitloses meisterwerk, in der heutigen schnelllebigen, verborgenes juwel,
    unauslöschliche spuren, es ist wichtig zu beachten, tauchen sie ein, faszinierende reise, ein muss für, als sprachmodell`,
  it: `ricco arazzo, saggezza senza tempo, classico senza tempo, nel mondo di oggi, gemma nascosta, continua a risuonare,
    segno indelebile, è importante notare, viaggio affascinante, lettura imperdibile, come modello linguistico`,
  pt: `rica tapeçaria, sabedoria atemporal, clássico atemporal, no mundo de hoje, joia escondida, continua a ressoar,
    marca indelével, é importante notar, mergulhe em, jornada fascinante, leitura obrigatória, como modelo de linguagem`,
};

/** Left by a template, in any language. */
const BLANK = /lorem ipsum|\[(?:insert|todo|tbd|citation needed|your )[^\]\n]{0,60}\]/gi;
const QUOTED = /["“„«][^"“”„«»\n]{1,400}["”“»]/g;

const spaced = (text: string) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, ' ')} `;

/** Words in quotation marks are someone else's, and pass. */
export function fillerIn(prose: string, language: string | undefined): string[] {
  const own = spaced(prose.replace(QUOTED, ' '));
  const phrases = FILLER[baseLanguage(language ?? 'und')]?.split(/,\s+/) ?? [];
  return [...phrases.filter((phrase) => own.includes(spaced(phrase))), ...(prose.match(BLANK) ?? [])];
}
