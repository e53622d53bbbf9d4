import {
  BadInput,
  type Document,
  type Estimate,
  type JobRequest,
  type JobSettings,
  type Production,
  type Settings,
} from '#contracts';

/** What is asked for beyond the edition, with all that each part is made from. */
export function productionOf(request: JobRequest): Production | undefined {
  const { release = [], voiceEngine, generateCover = false, title, author, task } = request;
  const video = request.video === true || release.includes('youtube');
  const narrate = request.narrate === true || video || task === 'narrate';
  const post = request.post === true || release.includes('git');
  const asked = {
    research: request.research === true || post,
    listen: request.listen === true || narrate,
    narrate,
    video,
    post,
  };
  if (
    task === 'profile' ||
    task === 'transcribe' ||
    !(Object.values(asked).includes(true) || release.length > 0)
  )
    return undefined;
  // A file's own metadata is often its editor's or its scanner's, and a release must not guess.
  if ((post || release.length > 0) && !(title && author))
    throw new BadInput('A post or a release needs its work named; give --title and --author.');
  if (release.length > 0 && new Set(request.to).size > 1)
    throw new BadInput('A release is of one language; give one --to.');
  if (task === 'narrate' && (asked.research || release.length > 0))
    throw new BadInput('Research and release are steps of "dragoman translate".');
  return { ...asked, voiceEngine, generateCover, release };
}

const unpriced = (kind: string) =>
  new BadInput(
    `A budget needs a price, and that of this ${kind} server is not known; use another, or no budget.`,
  );

export async function checkReleaseTargets({ release }: Production, given: Settings): Promise<void> {
  const { inReleaseOrder } = await import('#providers/delivery/index');
  for (const target of inReleaseOrder(release)) target.check(given);
}

/** Refuses, before any call is bought, what could only fail at the end. Returns what the extra steps will cost. */
export async function checkProduction(
  { production, to, budgeted }: JobSettings,
  source: Document & { language: string },
  given: Settings,
): Promise<number> {
  if (!production) return 0;
  await checkReleaseTargets(production, given);
  let usd = 0;
  for (const language of production.narrate ? to : []) {
    const { openVoiceEngine } = await import('#providers/voice/index');
    const voice = await openVoiceEngine(
      production.voiceEngine,
      given,
      language === 'und' ? source.language : language,
    );
    if (budgeted && voice.usdPerCharacter === null) throw unpriced('speech');
    usd += source.units.reduce((sum, { text }) => sum + text.length, 0) * (voice.usdPerCharacter ?? 0);
    if (!production.generateCover) continue;
    const image = (await import('#providers/image/index')).openImageModel(given);
    if (budgeted && !image.priced) throw unpriced('image');
    usd += image.worstCase('');
  }
  return usd;
}

export function withCost(estimate: Estimate, usd: number): Estimate {
  return { ...estimate, usd: estimate.usd === null ? null : estimate.usd + usd };
}

/** The files that go beside an edition, so that a command can say before it starts if one is in the way. */
export function productExtensions(production: Production | undefined): string[] {
  const listening = ['listening.txt', 'script.json', 'listening-report.json', 'listening.epub'];
  const made = { research: ['dossier.md'], listen: listening, narrate: ['m4b', 'mp3'], video: ['mp4'] };
  return Object.entries(made).flatMap(([step, extensions]) =>
    production?.[step as keyof typeof made] ? extensions : [],
  );
}
