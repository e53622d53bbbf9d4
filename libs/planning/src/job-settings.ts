import { BadInput, PRESETS, ROLES, STEP_ROLES } from '#contracts';
import type { JobRequest, JobSettings, ModelChoice, Profile, Role, Settings, StepName } from '#contracts';
import { checkConvertible, formatByExtension, formats } from '#formats';
import { APERTIUM, chooseModel, chooseOtherModel, isLanguageModel } from '#providers';
import { gatePolicyOf } from './gate-policy.js';
import { productionOf } from './production.js';

const DEFAULT_BUDGET_USD = 15;
const isRole = (name: string): name is Role => ROLES.some((role) => role === name);

/** A role with no model of its own is played by the translator's, if that is a language model. */
function castRoles(request: JobRequest, settings: Settings): JobSettings['models'] {
  const translator = chooseModel(request, settings);
  const other = (spec: string) => chooseOtherModel(spec, request, translator, settings);
  const cast: Partial<Record<Role, ModelChoice>> = {};
  if (isLanguageModel(translator)) for (const role of ROLES) cast[role] = translator;
  // Only OpenRouter's models are asked to search, so its key is the best guess at a researcher.
  const searches = request.research === true || request.post === true || request.release?.includes('git');
  cast.researcher = !searches
    ? undefined
    : settings.OPENROUTER_API_KEY && !request.baseUrl
      ? other('openrouter')
      : cast.researcher;
  for (const entry of request.models ?? []) {
    const [, role = '', spec = ''] = /^(\w+)\s*=\s*(.+)$/.exec(entry) ?? [];
    if (!isRole(role)) throw new BadInput(`"${entry}" is not role=model; the roles are ${ROLES.join(', ')}.`);
    cast[role] = other(spec);
    if (!isLanguageModel(cast[role]))
      throw new BadInput(`The ${role} must be a language model, which Apertium is not.`);
  }
  const fallback = request.fallbackModel ? other(request.fallbackModel) : undefined;
  return { translator, fallback, candidates: request.candidates?.map(other) ?? [], ...cast };
}

function stepsOf(request: JobRequest, wanted: readonly StepName[], models: JobSettings['models']) {
  const asked = new Set(
    request.fit === false ? wanted.filter((step) => step !== 'fit' && step !== 'condense') : wanted,
  );
  if (request.fit) asked.add('fit').add('condense');
  if (models.candidates.length > 0) asked.add('candidates');
  const lacksRole = (step: StepName) => step !== 'fit' && step !== 'candidates' && !models[STEP_ROLES[step]];
  const unplayed = [...asked].filter(lacksRole);
  const alone = asked.has('candidates') && models.candidates.length === 0;
  return {
    steps: [...asked].filter((step) => !lacksRole(step) && !(alone && step === 'candidates')),
    skipped: [
      ...(unplayed.length > 0 ? [`Skipped, as Apertium cannot do them: ${unplayed.join(', ')}.`] : []),
      ...(alone ? ['Only one engine translated; name others to compare with --candidates.'] : []),
    ],
  };
}

/** The id of a format that can be written. */
export function outputFormat(extension: string): string {
  const format = formatByExtension(extension);
  if (format && format.id !== 'pdf') return format.id;
  const writable = formats.flatMap(({ id }) => (id === 'pdf' ? [] : id));
  throw new BadInput(`Dragoman does not write "${extension}"; choose one of ${writable.join(', ')}.`);
}

export function modelsOf({ models: { candidates, ...single } }: JobSettings): ModelChoice[] {
  return [...Object.values(single), ...candidates].filter((choice) => choice !== undefined);
}

export function checkPriced(settings: JobSettings, remedy = 'give it with --price IN,OUT'): void {
  const unpriced = modelsOf(settings).find(({ price }) => !price);
  if (unpriced)
    throw new BadInput(`A budget needs a price, and that of ${unpriced.model} is not known; ${remedy}.`);
}

/** Settles all that a request leaves open. */
export function settleJob(request: JobRequest, given: Settings, profile?: Profile) {
  const {
    from,
    encoding,
    sequential,
    bilingual,
    textFirst,
    task = 'translate',
    goal = 'translate',
  } = request;
  const { section, title, originalTitle, author, date, source } = request;
  const work = Object.entries({ title, originalTitle, author, date, source }).filter(([, value]) => value);
  const production = productionOf(request);
  const translates = task === 'translate' || task === 'profile';
  const { speechEngines, audioTrack, subtitleTrack, embed } = request;
  if (!speechEngines && (task === 'transcribe' || embed || subtitleTrack)) {
    throw new BadInput(
      'That is for audio or video, and this file is neither; check that it is the right one.',
    );
  }
  if (speechEngines && request.format) checkConvertible('A recording', 'srt', outputFormat(request.format));
  const models = castRoles(
    translates ? request : { to: [], project: request.project, engine: APERTIUM },
    given,
  );
  if (translates && !isLanguageModel(models.translator) && (goal !== 'translate' || task === 'profile')) {
    throw new BadInput('Apertium can only translate; choose a language model with --engine.');
  }
  const preset = request.preset ?? (isLanguageModel(models.translator) ? 'standard' : 'fast');
  const gates = { ...gatePolicyOf(request.project, given), ...profile?.policy };
  const settings: JobSettings = {
    task,
    to: translates ? [...new Set(request.to)] : ['und'],
    from,
    goal,
    preset,
    ...(!translates
      ? { steps: [], skipped: [] }
      : stepsOf(request, task === 'profile' ? ['style', 'glossary'] : PRESETS[preset], models)),
    models,
    encoding,
    ...(speechEngines && { speechEngines, audioTrack, subtitleTrack, embed }),
    gates: Object.keys(gates).length > 0 ? gates : undefined,
    sequential: sequential || undefined,
    bilingual: bilingual || undefined,
    format: request.format && outputFormat(request.format),
    textFirst: textFirst || undefined,
    section,
    work: work.length > 0 ? Object.fromEntries(work) : undefined,
    production,
    webhooks: request.webhook,
    held: request.review === 'always' || undefined,
    budgeted: request.maxCost !== undefined || undefined,
  };
  if (settings.budgeted) checkPriced(settings);
  const priced = modelsOf(settings).every(({ price }) => price);
  return { settings, budget: request.maxCost ?? (priced ? DEFAULT_BUDGET_USD : null) };
}
