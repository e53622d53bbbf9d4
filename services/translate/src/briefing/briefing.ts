import { baseLanguage, languageName, plainText } from '#contracts';
import type { Brief, BriefTerm, Document, Dossier, Editorial, Job, LanguageBrief } from '#contracts';
import { rulesOf } from '#planning';
import { isLanguageModel } from '#providers';
import { mineTerms, type MinedTerm } from '#quality';
import {
  Database,
  Documents,
  engineWeights,
  listProposals,
  listTerms,
  pairOf,
  recentTexts,
  together,
  type Step,
} from '#runtime';
import { Injectable } from '@nestjs/common';
import { Director } from './director.js';
import { LONGEST_HINT, nearMatches } from './near-matches.js';
import { seriesOf } from './series.js';
import { Terminologist } from './terminologist.js';

/** How many of memory's newest entries are searched for near matches. */
const RECALLED = 10_000;

type Shared = Omit<LanguageBrief, 'hints'> & { notices: string[] };

interface Material {
  editorial: Editorial;
  documents: Document[];
  mined: MinedTerm[];
  dossier: Dossier | undefined;
  /** Still being read while the glossary is made. */
  scenes: Promise<Brief['scenes']>;
}

/** The first of the lists to have a term decides it. */
function ranked(...lists: (readonly BriefTerm[])[]): BriefTerm[] {
  const bySource = new Map<string, BriefTerm>();
  for (const { source, target, kind, gender, note, aliases, discovered, given } of lists.flat()) {
    if (!bySource.has(source))
      bySource.set(source, { source, target, kind, gender, note, aliases, discovered, given });
  }
  return [...bySource.values()];
}

function givenTerms({ glossary, profile }: Editorial, to: string): BriefTerm[] {
  const terms = [...glossary, ...profile.terms.filter(({ status }) => status === 'approved')];
  const inLanguage = (language: string | undefined) => terms.filter((term) => term.to === language);
  return [...inLanguage(to), ...inLanguage(baseLanguage(to)), ...inLanguage(undefined)].map((term) => ({
    ...term,
    given: true,
  }));
}

/** An edited source finds each scene again by the unit that it began with. */
function movedScenes({ scenes }: Brief, { units }: Document): Brief['scenes'] {
  let shift = 0;
  return scenes.map((scene) => {
    const near = Math.max(0, scene.first + shift - 50);
    const found = units.slice(near, near + 500).findIndex(({ checksum }) => checksum === scene.checksum);
    if (found >= 0) shift = near + found - scene.first;
    return { ...scene, first: scene.first + shift };
  });
}

/** Puts together all that a job's translators and reviewers work from. */
@Injectable()
export class Briefing {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly director: Director,
    private readonly terminologist: Terminologist,
  ) {}

  /** A re-run keeps the first run's brief. Only what the user gives now is put on top. */
  async carryOver({ job }: Step, earlier: Brief): Promise<Brief> {
    const [document, editorial] = await Promise.all([
      this.documents.of(job),
      this.documents.editorialOf(job),
    ]);
    const languages: Brief['languages'] = {};
    for (const to of job.settings.to) {
      const kept = earlier.languages[to]!;
      const terms = ranked(
        givenTerms(editorial, to),
        kept.terms.filter(({ given }) => !given),
      );
      languages[to] = { ...kept, terms, hints: await this.hints(job, document, to) };
    }
    const { detectors, audit } = editorial.profile;
    return { ...earlier, scenes: movedScenes(earlier, document), languages, detectors, audit };
  }

  /** Writes the briefs of a job and of the rest of its series, which share a style guide and a glossary. */
  async write(
    step: Step,
    dossier?: Dossier,
  ): Promise<{ briefs: { job: Job; brief: Brief }[]; mined: MinedTerm[] }> {
    const { settings, document: summary } = step.job;
    const { jobs, earlierBrief } = await seriesOf(this.database, step.job);
    const earlier = earlierBrief ? await this.documents.load<Brief>(earlierBrief) : undefined;
    const editorial = await this.documents.editorialOf(step.job);
    const documents = await Promise.all(jobs.map((job) => this.documents.of(job)));

    const reading = together(
      documents.map(async (each) =>
        settings.steps.includes('style') ? this.director.readScenes(step, each) : [],
      ),
    );
    const texts = () => documents.flatMap(({ units }) => units.map(({ text }) => plainText(text)));
    const mined = settings.steps.includes('glossary') ? mineTerms(texts(), summary!.language) : [];
    const material = {
      editorial,
      documents,
      mined,
      dossier,
      scenes: reading.then((scenes) => scenes.flat()),
    };
    const writing = together(
      settings.to.map((to) => this.writeShared(step, to, material, earlier?.languages[to])),
    );
    await together([reading, material.scenes, writing]);
    const [scenes, shared] = [await reading, await writing];

    const briefs = [];
    for (const [i, job] of jobs.entries()) {
      const languages: Brief['languages'] = {};
      for (const [j, to] of settings.to.entries()) {
        const { style, rules, terms, weights } = shared[j]!;
        languages[to] = { style, rules, terms, weights, hints: await this.hints(job, documents[i]!, to) };
      }
      const { detectors, audit } = editorial.profile;
      briefs.push({
        job,
        brief: {
          scenes: scenes[i]!,
          languages,
          detectors,
          audit,
          notices: shared.flatMap(({ notices }) => notices),
        },
      });
    }
    return { briefs, mined };
  }

  private async writeShared(
    step: Step,
    to: string,
    { editorial, documents, mined, dossier, scenes }: Material,
    earlier: LanguageBrief | undefined,
  ): Promise<Shared> {
    const pair = pairOf(step.job, to);
    const listed = await listTerms(this.database, pair);
    const accepted = await listProposals(this.database, pair, 'approved');
    const rules = [
      ...rulesOf(editorial.profile),
      ...accepted.flatMap(({ rule, term }) => (term ? [] : rule)),
    ];
    const settled = ranked(
      givenTerms(editorial, to),
      listed.filter(({ status }) => status === 'approved'),
      earlier?.terms ?? [],
    );
    const rejected = [...listed, ...editorial.profile.terms].filter(({ status }) => status === 'rejected');

    const wantsStyle = step.job.settings.steps.includes('style') && !earlier?.style;
    const styling = scenes.then((all) =>
      wantsStyle
        ? this.director.writeStyle(step, to, { documents, scenes: all, rules, dossier })
        : (earlier?.style ?? ''),
    );
    const discovering = this.terminologist.discover(step, to, mined, settled, rejected);
    await together([styling, discovering]);
    const [style, { terms, whole }] = [await styling, await discovering];
    return {
      style: style ?? '',
      rules,
      terms: ranked(settled, terms),
      weights: await engineWeights(this.database, pair),
      notices: [
        ...(style === undefined ? [`The director gave no usable style guide for ${languageName(to)}.`] : []),
        ...(whole
          ? []
          : [`Part of the glossary for ${languageName(to)} is missing, as the model gave no usable answer.`]),
      ],
    };
  }

  private async hints(job: Job, { units }: Document, to: string): Promise<LanguageBrief['hints']> {
    if (!isLanguageModel(job.settings.models.translator)) return {};
    return nearMatches(units, await recentTexts(this.database, pairOf(job, to), RECALLED, LONGEST_HINT));
  }
}
