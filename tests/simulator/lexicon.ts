/** Everyday words of each language, from which the simulator makes text that reads as that language. */
export const LEXICON = {
  en: 'the and of that with was for they from which would there their about could should because through never always people thought something another little morning water house again we it is to',
  es: 'el la los que y en un una por con para pero como más cuando también porque siempre nunca tiempo hombre mujer ciudad había estaba después entonces mucho noche trabajo ellos muy del',
  nl: 'de het een en van dat niet zijn voor maar ook met wij zij heeft worden omdat altijd nooit mensen tijd huis water morgen misschien natuurlijk eigenlijk tegen zonder veel naar ik op',
  de: 'der die das und nicht ein eine ist mit für auf aber auch wenn weil immer niemals wieder zwischen vielleicht natürlich wurde haben können müssen sehr schon noch über sich wir zu ich',
  fr: 'le la les et une des que pas pour avec dans mais nous vous était être toujours jamais parce beaucoup maison temps homme après encore très chose peut aussi leur où je du',
  it: 'il la gli che non una per con della sono anche come più quando perché sempre tempo uomo città questo quello molto ancora dopo essere aveva allora niente nella di io è',
  pt: 'o os uma que não com para mais como quando também porque sempre nunca tempo homem mulher cidade estava depois então muito noite trabalho eles você coisa ainda já do da em é',
  ca: 'el la els que amb per però com més quan també perquè sempre mai temps home dona ciutat havia estava després llavors molt nit feina ells això aquest és i una dels',
  sv: 'och att det som inte med för men har var också alltid aldrig människor tiden huset vatten morgon kanske mycket skulle eftersom mellan någon över jag är på av en',
  pl: 'nie się jest że na do ale jak tylko przez bardzo zawsze nigdy człowiek czas dom woda jeszcze może który była będzie dlaczego między wszystko już więc tego i w',
  cs: 'a se na je že ale jak jen přes velmi vždy nikdy člověk čas dům voda ještě může který byla bude proč mezi všechno už protože také jsem když v to',
  tr: 've bir bu için ile ama çok daha gibi kadar sonra zaman insan her şey değil olarak çünkü hiçbir büyük küçük yeni bugün olduğunu arasında belki ben o da',
  la: 'et in non est ad cum sed quod ut quae enim autem etiam semper numquam homo tempus aqua domus atque neque omnia erat esse sunt quia inter nobis eius tamen',
  ru: 'и в не на что он как это но они было когда только всегда никогда человек время дом вода ещё может который потому очень между сегодня чтобы были мы вы',
  uk: 'і в не на що він як це але вони було коли тільки завжди ніколи людина час будинок вода ще може який тому дуже між сьогодні щоб їх ми є',
  el: 'και το η να δεν με για αλλά όταν μόνο πάντα ποτέ άνθρωπος χρόνος σπίτι νερό ακόμα μπορεί επειδή πολύ σήμερα είναι ήταν από αυτό στην',
  ar: 'في من على أن إلى هذا التي كان لكن عندما دائما أبدا الناس الوقت البيت الماء أيضا يمكن لأن كثيرا بين اليوم بعد قبل مع لا',
  he: 'של את על לא זה עם אבל כאשר תמיד לעולם אנשים זמן בית מים עדיין יכול בגלל מאוד בין היום אחרי לפני היה אני גם כל',
  hi: 'और में का है कि यह नहीं लेकिन जब हमेशा कभी लोग समय घर पानी अभी सकता क्योंकि बहुत बीच आज बाद पहले था हम से',
  th: 'และ ใน ของ ที่ ไม่ แต่ เมื่อ เสมอ ผู้คน เวลา บ้าน น้ำ ยัง สามารถ เพราะ มาก ระหว่าง วันนี้ หลังจาก ก่อน เป็น เรา',
  ko: '그리고 그는 우리는 하지만 언제나 결코 사람들이 시간을 집에서 물을 아직 있다 때문에 매우 사이에 오늘 다음에 먼저 했다 것은 이 그 더',
  ja: 'そして 彼は 私たちは しかし いつも 決して 人々が 時間を 家で 水を まだ できる だから とても 間に 今日は 後で 前に でした ことが の に は',
  zh: '的 了 在 我们 他们 但是 总是 从来 时间 这个 没有 因为 已经 现在 问题 觉得 还是 什么 这样 开始 说 对 会 个',
  'zh-Hant':
    '的 了 在 我們 他們 但是 總是 從來 時間 這個 沒有 因為 已經 現在 問題 覺得 還是 什麼 這樣 開始 說 對 會 個',
};

/** For a language that the list lacks. */
export const NO_LANGUAGE = 'ka lo mi tesu navo riku selama pondi veka tulo sanem ojari hemu daki a enu';
