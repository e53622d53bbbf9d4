export const LIFE = 'https://example.org/wiki/Cato_(dialogue)';
export const COPIES = 'https://library.example.net/manuscripts?id=7&lang=en';

export const dossier = {
  text: `# Research on the dialogue

Cicero wrote *Cato Maior de Senectute* early in 44 BC and addressed it to his friend Titus Pomponius Atticus. He set
the conversation in 150 BC, at the house of Cato, who answers the young Scipio Aemilianus and Gaius Laelius
([Life of the dialogue](<${LIFE}>)). The speaker weighs four charges against age, and opens with lines from Ennius.
The praise of farming borrows from Xenophon, and the close follows the *Phaedo* of Plato.

The oldest copies are Carolingian, and two are kept at Leiden and Paris [2]. William Caxton printed an English version
in 1481. In 1744 Benjamin Franklin printed the translation by James Logan at Philadelphia.`,
  citations: [
    { url: LIFE, title: 'Life of the dialogue' },
    { url: COPIES, title: 'The manuscripts' },
  ],
};

export const body = `# On Old Age

## A book for a friend

Atticus received the *Cato Maior de Senectute* in 44 BC. Its scene is a century older: in 150 BC, Cato tells Scipio and
Laelius why four complaints about age fail ([a history](<${LIFE}>)). He quotes Ennius, takes his farming from
Xenophon, and ends as Plato's *Phaedo* does.

## How it reached us

The text rests on Carolingian copies [2]. Caxton printed it in English in 1481, and Franklin did so again in 1744.`;

export const parts = {
  work: { title: 'On Old Age', originalTitle: 'Cato Maior de Senectute', author: 'Cicero', date: '44 BC' },
  dossier,
  body,
  excerpt: 'O Titus, if I help you,\nwhat is my reward?\n\nFor I may address you so.',
  language: 'en',
  date: '2020-01-02',
  links: {
    youtube: 'https://www.youtube.com/watch?v=a_b_c',
    archive: 'https://archive.org/details/x',
    folder: 'file:///private',
  },
};
