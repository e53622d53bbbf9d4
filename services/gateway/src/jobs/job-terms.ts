import {
  BadInput,
  jobRequestSchema,
  jsonField,
  parseInput,
  profileSchema,
  withDefaults,
  withProfileDefaults,
} from '#contracts';
import type { Editorial, JobRequest, JobSettings, Profile } from '#contracts';
import { decode, type Source } from '#formats';
import { checkPriced, fitRequest, readUsersGlossary, rulesOf, settleJob } from '#planning';
import { chooseModel } from '#providers';
import { Database, memoryVersion, monthlyBudgetOf, sha256 } from '#runtime';
import { ForbiddenException, Injectable } from '@nestjs/common';
import { checkAimsOf } from '../access/aims.js';
import { Profiles } from '../editorial/profiles.js';
import { scopeOf } from '../editorial/scope.js';
import type { Caller } from '../http/caller.js';
import { uploadIn, type Form } from '../http/form.js';

export const JOB_FORM = { files: ['file', 'glossary?', 'dossier?', 'cover?'], fields: jobRequestSchema };

export interface Terms {
  request: JobRequest;
  settings: JobSettings;
  budget: number | null;
  editorial: Editorial | undefined;
}

const LARGEST_COVER = 20 * 2 ** 20;

async function dossierIn(file: Source): Promise<string> {
  const { text } = decode(file);
  if ((await import('#quality/post/index')).citationsIn(text).length > 0) return text;
  throw new BadInput('The dossier cites nothing; link its claims to their sources.');
}

/** Opened now, since the job would open it only after the translation and the speech are paid for. */
async function coverIn(bytes: Buffer): Promise<string> {
  await (await import('#providers/production/picture')).openPicture(bytes, 'cover');
  return bytes.toString('base64');
}

async function editorialOf(
  { files }: Form,
  request: JobRequest,
  profile: Profile | undefined,
): Promise<Editorial | undefined> {
  if ((files.get('cover')?.size ?? 0) > LARGEST_COVER)
    throw new BadInput('The cover is over 20 MiB; give a smaller picture.');
  const [glossary, dossier, cover] = await Promise.all(
    ['glossary', 'dossier', 'cover'].map(async (field) => files.get(field)?.read()),
  );
  if (!glossary && !dossier && !cover && !profile) return undefined;
  return {
    glossary: glossary ? await readUsersGlossary(glossary, request) : [],
    profile: profile ?? profileSchema.parse({}),
    ...(dossier && { dossier: await dossierIn(dossier) }),
    ...(cover && { cover: await coverIn(cover.bytes) }),
  };
}

/** A lower price would hide spending from the operator's budget and ledger. */
function checkMayGivePrice(caller: Caller, { models }: JobSettings, hasMonthlyBudget: boolean): void {
  if (caller.role === 'admin') return;
  const { engine, model } = models.translator;
  if (hasMonthlyBudget || chooseModel({ engine, model }, caller.settings).price)
    throw new ForbiddenException('Only an admin may give a price for this model; leave it out.');
}

/** Turns a submitted form into the terms of a job. */
@Injectable()
export class JobTerms {
  constructor(
    private readonly database: Database,
    private readonly profiles: Profiles,
  ) {}

  /** The form's fields, then its profile's, then the settings, then the language `to`. */
  async asked(caller: Caller, form: Form, to?: string) {
    const profile = await this.profileOf(caller, form);
    const filled = withDefaults(withProfileDefaults(form.fields, profile), caller.settings);
    return { profile, request: parseInput(jobRequestSchema, { ...filled, to: filled.to ?? to }) };
  }

  async of(caller: Caller, form: Form): Promise<Terms> {
    const { profile, request: asked } = await this.asked(caller, form);
    const upload = uploadIn(form);
    const file = { name: upload.name, size: upload.size, recording: await upload.isRecording() };
    const request = await fitRequest(asked, file, caller.settings);
    const { settings, budget } = settleJob(request, caller.settings, profile);
    checkAimsOf(caller, settings);
    const monthly = monthlyBudgetOf(request.project, caller.settings) !== undefined;
    if (monthly)
      checkPriced(settings, 'add it to the setting "prices", since this project has a monthly budget');
    if (withProfileDefaults(form.fields, profile).price !== undefined)
      checkMayGivePrice(caller, settings, monthly);
    const editorial = await editorialOf(form, request, profile);
    const guidance = profile && [rulesOf(profile), profile.detectors, profile.audit];
    const hashOf = (value: object | undefined) => value && sha256(JSON.stringify(value));
    const renewedAt = request.renew
      ? await memoryVersion(this.database, caller.tenant, request.project)
      : undefined;
    return {
      request,
      budget,
      editorial,
      settings: {
        ...settings,
        budgeted: monthly || settings.budgeted,
        editorial: hashOf(editorial),
        guidance: hashOf(guidance),
        renewedAt,
      },
    };
  }

  /** `profile` is a stored profile's name, or a profile as a JSON file. It is never a path on the server. */
  private async profileOf(caller: Caller, { fields, files }: Form): Promise<Profile | undefined> {
    const { project = 'default', profile: name } = withDefaults(fields, caller.settings) as Record<
      string,
      string | undefined
    >;
    const scope = scopeOf(caller, project);
    const upload = files.get('profile');
    const own = upload
      ? parseInput(jsonField(profileSchema), (await upload.read()).bytes.toString())
      : name && (await this.profiles.get(scope, name));
    return own ? this.profiles.flatten(scope, own) : undefined;
  }
}
