import { remember } from '../text/remember.js';

/** One to twenty, then the tens, a hundred and a thousand. A slash parts forms; a final hyphen marks a stem. */
const WORDS: Record<string, string> = {
  en: `one/first/once two/second/twice/both/couple three/third four/fourth/quarter five/fifth six/sixth seven/seventh eight/eighth
    nine/ninth ten/tenth/decade- eleven- twelve/twelfth/dozen-/noon/midnight thirteen- fourteen- fifteen- sixteen- seventeen- eighteen- nineteen-
    twent- thirt-/half fort- fift-/half sixt- sevent- eighty/eighties ninet- hundred-/centur- thousand-`,
  es: `un/uno/una/primer- dos/segund-/ambos tres/tercer- cuatro/cuart- cinco/quint- seis/sext- siete/septim- ocho/octav- nueve/noven- diez/decim-
    once doce- trece catorce quince dieciseis diecisiete dieciocho diecinueve veint- treinta/media cuarenta cincuenta sesenta setenta ochenta noventa cien/ciento-/doscient-/trescient-/quinient- mil`,
  fr: `un/une/premi- deux- trois- quatr- cinq/cinquieme six- sept/septieme huit- neuf/neuvieme dix/dixieme/dizaine onz- douz- treiz- quatorz- quinz-
    seiz- dix dix dix vingt- trent- quarant- cinquant- soixant- soixante vingts vingt cent/cents/centaine- mille/millier-`,
  de: `ein/eins/eine-/erst- zwei-/beide- drei-/dritt- vier- funf- sechs- sieb- acht- neun- zehn- elf- zwolf- dreizehn- vierzehn- funfzehn- sechzehn-
    siebzehn- achtzehn- neunzehn- zwanzig- dreißig- vierzig- funfzig- sechzig- siebzig- achtzig- neunzig- hundert- tausend-`,
  nl: `een/eerste twee- drie-/derde vier- vijf- zes- zeven- acht- negen- tien- elf- twaalf- dertien- veertien- vijftien- zestien- zeventien-
    achttien- negentien- twintig- dertig- veertig- vijftig- zestig- zeventig- tachtig- negentig- honderd- duizend-`,
  pt: `um/uma/primeir- dois/duas/segund- tres/terceir- quatro/quart- cinco/quint- seis/sext- sete/setim- oito/oitav- nove/nono dez/decim- onze doze
    treze catorze/quatorze quinze dezasseis/dezesseis dezassete/dezessete dezoito dezanove/dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem/cento/duzent- mil`,
  it: `un/uno/una/prim- due/second- tre/terz- quattro/quart- cinque/quint- sei/sest- sette/settim- otto/ottav- nove/nono dieci/decim- undic- dodic-
    tredic- quattordic- quindic- sedic- diciassett- diciott- diciannov- vent- trent- quarant- cinquant- sessant- settant- ottant- novant- cento- mille/mila`,
  ru: `один/одн-/перв- два/две/дву-/двое/втор- три/тре-/трое четыр-/четвер- пят- шест- сем/семь/семи/седьм- восем-/восьм- девят- десят- одиннадцат- двенадцат-
    тринадцат- четырнадцат- пятнадцат- шестнадцат- семнадцат- восемнадцат- девятнадцат- двадцат- тридцат- сорок- пятьдесят/пятидесят- шестьдесят/шестидесят-
    семьдесят/семидесят- восемьдесят/восьмидесят- девяност- сто/ста/сот- тысяч-`,
};
const VALUES = [
  ...Array.from({ length: 20 }, (_, index) => index + 1),
  30,
  40,
  50,
  60,
  70,
  80,
  90,
  100,
  1000,
];

const formsByInitial = remember((language) => {
  const forms = (WORDS[language]?.split(/\s+/) ?? []).flatMap((entry, index) =>
    entry.split('/').map((form) => ({
      stem: form.replace('-', ''),
      isStem: form.endsWith('-'),
      value: VALUES[index] ?? 0,
    })),
  );
  return remember((initial) => forms.filter(({ stem }) => stem.startsWith(initial)));
});

export function hasNumberWords(language: string): boolean {
  return language in WORDS;
}

/** The values that the words of a folded text may stand for. */
export function valuesOfWords(words: readonly string[], language: string): number[] {
  const formsAt = formsByInitial(language);
  const values: number[] = [];
  for (const word of words) {
    for (const { stem, isStem, value } of formsAt(word.charAt(0)))
      if (isStem ? word.startsWith(stem) : word === stem) values.push(value);
  }
  return values;
}
