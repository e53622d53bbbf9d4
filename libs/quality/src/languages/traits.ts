export interface Traits {
  script: string;
  /** Latin script: the letters beyond a to z. Other scripts: those beyond the ones that all its languages share. */
  letters: string;
  /** The commonest words of speech and prose. */
  words: string;
  /** Word endings that neighbouring languages lack. */
  endings?: string;
}

const inScript =
  (script: string) =>
  (letters: string, words: string, endings?: string): Traits => ({ script, letters, words, endings });
const [latin, cyrillic, arabic, devanagari] = [
  inScript('Latn'),
  inScript('Cyrl'),
  inScript('Arab'),
  inScript('Deva'),
];

/** What tells apart the languages that share a script. Written from general knowledge of each, not from a corpus. */
export const TRAITS: Record<string, Traits> = {
  en: latin(
    '',
    `the of and to a in is that it was for i you he she we they be with as on at by not this but from or have has
    had are were an his her their our your my me him them us which what who when where why how there will would can could
    should do does did been if so no all just about out up more than into some one its don't it's i'm that's you're can't
    didn't i'll i've we're he's isn't know get got like said after also very now then here yes please thank come go going
    want think people only because these those am any over new time good well let's see`,
    'ing ly ght ness ould ship ously',
  ),
  es: latin(
    'áéíóúüñ',
    `de la que el en y a los las del se por un una con no para es al lo como más pero su sus le les ya o
    este esta esto eso ese esa sí si porque entre cuando muy sin sobre también me mi te tu hasta hay donde desde todo todos
    nos ni qué cómo yo él ella está están estoy estaba fue era ser son ha han he había tiene tengo puede dijo así aquí ahora
    bien nada algo años hacer solo vamos gracias usted mucho después dos va voy soy hoy hace otro ellos uno`,
    'ción ciones dad aron ieron miento aba',
  ),
  pt: latin(
    'áâãàçéêíóôõú',
    `de a o que e do da em um uma para com não os as no na nos nas por mais dos das como mas foi ao
    aos ele ela eles seu sua seus suas ou ser quando muito há já está estão eu também só pelo pela até isso isto entre era
    depois sem mesmo ter tem têm você essa esse este esta meu minha me se é são vai vou disse aqui agora bem nada sim
    obrigado anos fazer porque sobre todos tudo ainda à foram pode onde estou estava dois algo vamos desde`,
    'ção ções dade aram eram agem inho eiro',
  ),
  fr: latin(
    'àâçéèêëîïôùûüœ',
    `de la le et les des en un une du que qui est pour dans a à par plus pas au aux sur ne se ce
    cette ces il elle ils on nous vous je tu me te sont avec son sa ses mais comme ou où si y été être ont tout tous fait
    leur était très bien c'est j'ai n'est qu'il d'un d'une mon ma mes moi lui ça oui non merci suis peut même aussi après
    deux avait sans entre votre notre quand alors ici rien faire va`,
    'eux aux ait aient eur eurs ique iques oir',
  ),
  it: latin(
    'àèéìòù',
    `di e il la che a in un una per è non del della dei delle le i gli lo si con da al alla nel nella
    sono ma come più ha hanno ho anche se o ci mi ti io tu lui lei noi questo questa quello cosa perché era essere stato
    molto tutto tutti suo sua mio mia qui ora bene sì no grazie quando dove sei solo su me te ne fare già dopo due c'è`,
    'zione zioni ità aggio etto ebbe',
  ),
  ca: latin(
    'àçéèíïóòúü',
    `de la i el que a en les els un una per del dels amb no es és al als com més però va van ha han
    hi ho se seu seva aquest aquesta això molt també quan què perquè jo ell ella em et ens són era ser fer tot tots ja si sí
    o on aquí ara bé res gràcies havia estava està sobre entre pel meu anys`,
    'ció cions itat',
  ),
  gl: latin(
    'áéíóúüñ',
    `de a o que e do da en un unha para con non os as no na nos por máis dos das como pero foi ao el ela
    seu súa ou ser cando moi hai xa está eu tamén só polo pola ata iso isto entre era despois sen ten é son se me aquí agora`,
  ),
  ro: latin(
    'ăâîșțşţ',
    `de și şi în a la cu să nu pe o un că din care este mai se ce pentru au fost sunt am ai e ca dar lui
    el ea eu tu noi sau când cum acest această asta foarte da tot prin după fi va are aici acum bine mă te ne le al unei`,
    'ului ilor',
  ),
  la: latin(
    'æœāēīōūë',
    `et in est non ad ut cum quod qui quae quam sed si de ex a ab per se me te esse sunt erat enim autem
    etiam nec neque atque ac aut vel hoc haec hic id eius eum eo eos ei quid quo quia ne iam tamen nam ita sic nunc tibi mihi
    ego tu nos vos omnes omnia inter pro sibi suis sua fuit sit esset quibus quem ille illa ergo post super eorum nihil`,
    'orum arum ibus isque umque ntur atur itur erunt',
  ),
  de: latin(
    'äöüß',
    `der die das und in den von zu mit sich des auf für ist im dem nicht ein eine einen einem einer als auch
    es an er sie wir ich du ihr hat haben habe aus bei nach wird werden wurde sind war noch wie was wer wo um am so zum zur
    über nur oder aber vor bis mehr durch man dass daß wenn kann sein seine mein meine mich mir dich dir uns ja nein hier
    jetzt sehr schon gut danke bitte bereits wurden keine kein hatte können muss immer wieder nichts etwas bin bist diese sagte doch mal alle dann da will also`,
    'ung ungen keit lich liche lichen schaft ischen',
  ),
  nl: latin(
    'éëïèö',
    `de het een en van in is dat op te zijn met voor niet aan er die ook als maar om dan bij of uit nog naar
    door over ze zij hij ik je jij we wij u me mij mijn hem haar hun ons was waren werd wordt worden heeft hebben heb had kan
    zou zal wat wie waar hoe waarom dit deze geen wel zo nu al ja nee hier daar goed meer veel ben moet weet dus toen omdat
    heel gaan wil tot iets alle want`,
    'lijk lijke heid ingen tje',
  ),
  af: latin(
    'éêëïôû',
    `die en van in is dat op te met vir nie aan daar ook as maar om dan by of uit nog na deur oor sy hy ek
    jy ons hulle my hom haar was word het kan sou sal wat wie waar hoe dit hierdie geen so nou al ja nee baie moet weet n`,
  ),
  sv: latin(
    'åäöé',
    `och i att det som en ett på är av för med till den har de inte om han hon jag du vi ni var men sig från
    så kan man när ska skulle hade vad hur här där nu ja nej mig dig min din sin eller efter också bara mycket alla vill vara`,
  ),
  da: latin(
    'æøåé',
    `og i at det som en et på er af for med til den har de ikke om han hun jeg du vi var men sig fra så kan
    man når skal skulle havde hvad hvor her der nu ja nej mig dig min din sin eller efter også bare meget alle vil være noget blev`,
  ),
  no: latin(
    'æøåé',
    `og i å at det som en et på er av for med til den har de ikke om han hun jeg du vi var men seg fra så kan
    man når skal skulle hadde hva hvor her der nå ja nei meg deg min din sin eller etter også bare mye alle vil være noe ble`,
  ),
  is: latin(
    'áðéíóúýþæö',
    `og að í á er sem til um við það með ekki af en var fyrir ég þú hann hún þeir hafa hefur verið eru
    frá sig þetta þegar eftir svo eða því þess mér mig hvað já nei hér nú vera hans sagði upp út úr voru eins mjög bara ef`,
  ),
  fi: latin(
    'äö',
    `ja on ei se että oli hän en ole mutta kun niin kuin myös tai ovat jos minä sinä me te he mitä tämä sen
    nyt vain jo olen olla ollut hänen mukaan sitä kanssa joka kaikki voi siitä vielä sitten kyllä täällä miksi minun et`,
    'ssa ssä inen ksi llä',
  ),
  et: latin(
    'äöüõšž',
    `ja on ei et oli ta see kui ka aga ma sa me te nad mis kes oma ning või siis nii seda selle veel juba
    ole olen kas mida kõik siin nüüd jah ainult väga tema minu pole kuid`,
  ),
  hu: latin(
    'áéíóöőúüű',
    `a az és hogy nem is egy meg de van volt ez azt csak már még el ki be mint ha vagy én te ő mi ezt
    itt most igen nagyon kell lesz minden miért sem után szerint pedig majd így amikor vagyok nincs`,
  ),
  pl: latin(
    'ąćęłńóśźż',
    `i w na z się nie do to że jest o a jak po co ale od za tak przez dla czy już tylko był była było
    są ten ta tym tego jego jej ich ja ty on ona my mnie mi go ma może bardzo tu teraz gdy który która które oraz ze być jestem`,
  ),
  cs: latin(
    'áčďéěíňóřšťúůýž',
    `a se na v ve je že to s z ze o do i k ale jako by si pro za po od tak co jsem jsi jsme jsou
    byl byla bylo být který která které jeho její už jen nebo když aby jak ten ta já ty on ona my mě mi mu má není ne ano tady
    teď také podle při však bude ještě protože než této tom u tam`,
  ),
  sk: latin(
    'áäčďéíĺľňóôŕšťúýž',
    `a sa na v vo je že to s z zo o do i k ale ako by si pre za po od tak čo som sme sú bol bola
    bolo byť ktorý ktorá ktoré jeho jej už len alebo keď aby ten tá ja ty on ona my ma mi mu má nie áno tu teraz aj podľa pri
    však bude ešte pretože tom tam ktorí ktorej ktorú ktorých ktorom boli mať môže viac veľmi iba medzi cez ich všetko
    povedal niečo prečo keďže tiež`,
    'ajú ujú ovať eniu iach',
  ),
  sl: latin(
    'čšž',
    `in je v na se da za so z s ki pa ne bi po tudi to o od do kot ali sem si smo bo bil bila bilo ga mi ti
    jaz kaj kako zakaj če še že samo ni lahko zelo tukaj zdaj ker vse pri iz`,
  ),
  hr: latin(
    'čćđšž',
    `i je u na se da za su s sa koji koja koje a ne bi po to o od do kao ili sam si smo će bio bila bilo ga
    mi ti ja on ona što šta kako zašto ako još već samo nije može vrlo ovdje sada jer sve iz ali ovo biti`,
  ),
  lt: latin(
    'ąčęėįšųūž',
    `ir kad į yra su iš o bet tai kaip buvo ne aš tu jis ji mes jie ar apie dar jau tik savo jo jos kas
    čia dabar taip labai nuo po per kai man mano prie nes`,
  ),
  lv: latin(
    'āčēģīķļņšūž',
    `un ir ka ar no uz par bet tas kā bija ne es tu viņš viņa mēs vai vēl jau tikai savu kas šeit
    tagad jā ļoti pēc kad man to lai arī nav pie`,
  ),
  tr: latin(
    'çğıöşüâî',
    `ve bir bu da de için ile ne o ben sen biz çok daha ama gibi var yok mi mı mu değil olarak olan en
    her kadar sonra ki şey evet hayır beni bana seni onu şimdi burada neden nasıl ise veya diye`,
    'yor yorum ları leri',
  ),
  az: latin(
    'çəğıöşü',
    `və bir bu da də üçün ilə nə o mən sən biz çox daha amma kimi var yox deyil olan ən hər qədər sonra ki`,
  ),
  sq: latin(
    'çë',
    `të e në dhe i një për me që nga është se nuk do u më ka së si por unë ti ai ajo ne janë ishte kjo ky shumë po jo`,
  ),
  eu: latin(
    'ñ',
    `eta da ez du bat ere izan dira zen baina hau egin ditu dute bere zuen edo ni zu gu zer bai oso dago behar dut`,
  ),
  id: latin(
    '',
    `yang dan di ini itu dengan untuk tidak dari dalam akan pada juga saya ke karena ada mereka kita kami anda aku
    kamu dia bisa sudah atau adalah oleh apa saat telah lebih tapi harus ya orang seperti jika`,
    'nya kan',
  ),
  fil: latin(
    'ñ',
    `ang ng sa na mga at ay ko mo ka ako siya hindi ito may para si ni kung pero lang ba po niya kami tayo sila din`,
  ),
  sw: latin(
    '',
    `na ya wa kwa ni za katika la kuwa cha kama hiyo hii lakini sana yake mimi wewe yeye sisi hapa sasa baada watu pia`,
  ),
  vi: latin(
    'àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ',
    'và của là có không được trong một cho các những người đã này với tôi bạn anh em để khi sẽ đó thì mà ở từ cũng ta',
  ),
  cy: latin(
    'âêîôûŵŷ',
    `y yr a ac yn i o ar ei mae wedi am gan bod ond fel yw oedd ni chi fi hi eu gyda hyn ddim roedd bydd`,
  ),
  ga: latin(
    'áéíóú',
    `an na agus ar a is go i le ag sé sí tá bhí ní sin seo mé tú ach do de mar atá leis chun nach bhfuil`,
  ),
  eo: latin(
    'ĉĝĥĵŝŭ',
    `la de kaj en estas al mi ne ke por li ŝi vi ni ili kun sed estis tiu tio kiu kiel el pri sur jes`,
  ),
  ru: cyrillic(
    'ёийщъыьэюя',
    `и в не на что я с он она они мы вы ты а как это по но к у из за от о так все всё его её ее их же
    бы был была было были быть для только уже или если когда нет да мне меня есть чтобы этот этого который которые очень
    здесь сейчас может также после будет еще ещё до при со вот там тут то`,
    'ой ую ией ый ые ых',
  ),
  uk: cyrillic(
    'ґєиіїйщьюя',
    `і й в у не на що я з із зі він вона вони ми ви ти а як це по але до за від про так все його її
    їх же б би був була було були бути для тільки вже або якщо коли ні мені мене є щоб цей цього який які яка дуже тут зараз
    може також після буде ще та при там то чи`,
    'ння ського ської ють ає ів',
  ),
  be: cyrillic(
    'ёійўыьэюя',
    `і у ў не на што я з ён яна яны мы вы ты а як гэта па але да за ад пра так усё яго яе іх быў было для`,
  ),
  bg: cyrillic(
    'ийщъьюя',
    `и в не на че аз с той тя те ние вие ти а как това по но към от за да се е са ще си го му ми като
    беше бил само вече или ако когато какво който която които много тук сега може също след има няма до при със във този
    тази тези някои още бъде трябва каза според дали защото всички нещо`,
    'ата ята ето ото ът ият ява ане',
  ),
  sr: cyrillic(
    'ђијљњћџ',
    `и у не на да је се су са за од што шта као али то ја ти он она ми ће био била било који која које
    само већ или ако када није може сам си из по а о до све`,
  ),
  mk: cyrillic(
    'ѓѕијљњќџ',
    `и во не на да е се со за од што како но тоа јас ти тој таа ние ќе беше кој која кои само веќе или
    ако кога може сум си го ја ги по а до дека ова`,
  ),
  kk: cyrillic(
    'әғқңөұүһіёийщъыьэюя',
    'және бұл мен бір үшін деп да де ол біз сен емес бар жоқ болып осы бойынша оның еді',
  ),
  ar: arabic(
    'ةيكىأإؤئء',
    'في من على أن إلى عن مع هذا هذه التي الذي ما لا كان قد هو هي لم إن كل بعد أو ذلك أنا أنت نعم هل لقد',
  ),
  fa: arabic(
    'پچژگکیأؤئء',
    'و در به از که این را با است برای آن یک می هم تا من تو او ما شما بود شده نه چه اما خود بر هست',
  ),
  ur: arabic(
    'پچژگکیٹڈڑںھہےؤئء',
    'کے میں کی ہے اور سے کا کو نے پر کہ یہ ہیں وہ نہیں بھی ایک تھا کیا آپ ہم تو',
  ),
  hi: devanagari(
    '',
    'के में की है और से का को ने पर कि यह हैं वह नहीं भी एक था थी क्या आप हम तो मैं लिए इस कर हो मुझे थे ही या ये उन्हें उन्होंने अपने अपनी किया गया कहा करने साथ बाद लेकिन जो कुछ बहुत अब रहा रहे रही हूँ हूं ले',
  ),
  mr: devanagari(
    'ळ',
    'आहे आणि या व ते हे की मी तो ती नाही आहेत होते होता काय तुम्ही आम्ही पण मला त्या एक का तर हा या ही आपल्या त्यांनी त्यांच्या काही मध्ये केले केली म्हणाले असे आहोत किंवा नंतर साठी',
    'च्या ाचा ाची ाचे ांना ांनी साठी मध्ये तील ल्या ण्यात',
  ),
  ne: devanagari(
    '',
    'र छ पनि यो हो छन् म त्यो भएको गर्न लागि थियो छैन के तपाईं हामी तर मलाई एक भने गरेको को मा ले का लाई गरे भयो हुन्छ रहेको उनले थिए गर्ने हुने उनी भन्दा छु',
    'हरू हरु हरूको हरूले ेको एको लाई न्छ ेछ ेका एका बाट सँग',
  ),
};

/** Languages that these traits cannot tell from the one named. */
export const SAME_TRAITS: Record<string, string> = { nb: 'no', nn: 'no', bs: 'hr', ms: 'id', tl: 'fil' };
