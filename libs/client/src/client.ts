import type { Artifact, JobPage, JobRequestInput, JobStatus, JobView, Validation } from '#contracts';
import type { Evaluation, GlossaryReport, ImportResult, OutputOrigin, Replay } from '#contracts';
import type {
  CheckReport,
  DecisionPage,
  Engine,
  EngineTest,
  EngineTestRequest,
  Key,
  KeyRequest,
  NewKey,
} from '#contracts';
import type { PreviewView, ProjectList, SessionView } from '#contracts';
import { formOf, type NamedFile } from './form.js';
import { ProjectClient, type Languages } from './project-client.js';
import { ReviewClient } from './review-client.js';
import { ApiError, path, send, sendForJson, urlOf, type Address, type Call } from './transport.js';
import { watchJob } from './watch.js';

export interface SubmitOptions {
  resume?: boolean;
  /** Makes it safe to send the same submission again. */
  idempotencyKey?: string | undefined;
  glossary?: NamedFile | undefined;
  dossier?: NamedFile | undefined;
  cover?: NamedFile | undefined;
  /** A profile as JSON. A stored one is named in the request instead. */
  profile?: NamedFile | undefined;
}

/** The gateway's API. */
export class Client {
  constructor(readonly address: Address) {}

  /** With `resume`, the same file and settings continue the job that they started before. */
  submit(
    file: NamedFile,
    request: JobRequestInput,
    { resume = false, idempotencyKey, ...files }: SubmitOptions = {},
  ): Promise<JobView> {
    return this.request('v1/jobs', {
      query: { resume },
      headers: idempotencyKey ? { 'idempotency-key': idempotencyKey } : {},
      body: formOf(request, { file, ...files }),
    });
  }

  jobs(
    query: { project?: string; status?: JobStatus; after?: string; limit?: number } = {},
  ): Promise<JobPage> {
    return this.request('v1/jobs', { query });
  }

  job(id: string): Promise<JobView> {
    return this.request(path`v1/jobs/${id}`);
  }

  act(id: string, action: 'pause' | 'cancel' | 'repair' | 'attend' | 'replay'): Promise<JobView> {
    return this.request(path`v1/jobs/${id}/${action}`, { body: {} });
  }

  resume(id: string, body: { maxCost?: number | string } = {}): Promise<JobView> {
    return this.request(path`v1/jobs/${id}/resume`, { body });
  }

  /** Shows each state of a job until it stops running, and returns the last. */
  watch(id: string, show?: (job: JobView) => void, signal?: AbortSignal): Promise<JobView> {
    return watchJob(this.address, id, show, signal);
  }

  download(id: string, artifact: Pick<Artifact, 'language' | 'name'>): Promise<Response> {
    return send(this.address, this.fileUrl(id, artifact));
  }

  validate(id: string): Promise<Validation> {
    return this.request(path`v1/jobs/${id}/validation`);
  }

  /** Of a replay that has ended. */
  differences(id: string): Promise<Replay> {
    return this.request(path`v1/jobs/${id}/differences`);
  }

  evaluate(id: string, reference: NamedFile, to?: string): Promise<Evaluation> {
    return this.request(path`v1/jobs/${id}/evaluation`, { body: formOf({ to }, { file: reference }) });
  }

  glossaryReport(id: string): Promise<GlossaryReport> {
    return this.request(path`v1/jobs/${id}/glossary`);
  }

  export(id: string, query: { format?: string | undefined; to?: string | undefined }): Promise<Response> {
    return send(this.address, path`v1/jobs/${id}/export`, { query });
  }

  import(id: string, xliff: NamedFile, to?: string): Promise<ImportResult> {
    return this.request(path`v1/jobs/${id}/import`, { body: formOf({ to }, { file: xliff }) });
  }

  /** Makes a new edition with people's edits. */
  publish(id: string, to?: string): Promise<JobView> {
    return this.request(path`v1/jobs/${id}/publish`, { body: { to } });
  }

  reject(id: string, reason?: string): Promise<JobView> {
    return this.request(path`v1/jobs/${id}/reject`, { body: { reason } });
  }

  /** One language of a job: its text, and people's edits. */
  review(id: string, language: string): ReviewClient {
    return new ReviewClient(this.address, id, language);
  }

  /** Newest first. */
  decisions(id: string, query: { after?: string; limit?: number } = {}): Promise<DecisionPage> {
    return this.request(path`v1/jobs/${id}/decisions`, { query });
  }

  /** For a player or a link. It takes ranges. */
  sourceUrl(id: string): string {
    return urlOf(this.address.url, path`v1/jobs/${id}/source`).href;
  }

  fileUrl(id: string, { language, name }: Pick<Artifact, 'language' | 'name'>): string {
    return urlOf(this.address.url, path`v1/jobs/${id}/files/${language}/${name}`).href;
  }

  /** What a file holds and what a job on it would take. It makes no job and no call. */
  preview(file: NamedFile, request: JobRequestInput = {}, signal?: AbortSignal): Promise<PreviewView> {
    return this.request('v1/preview', { body: formOf(request, { file }), signal });
  }

  convert(file: NamedFile, fields: { format: string; encoding?: string }): Promise<Response> {
    return send(this.address, 'v1/convert', { body: formOf(fields, { file }) });
  }

  check(source: NamedFile, target: NamedFile, languages: Languages = {}): Promise<CheckReport> {
    return this.request('v1/check', { body: formOf(languages, { source, target }) });
  }

  engines(): Promise<{ engines: Engine[] }> {
    return this.request('v1/engines');
  }

  testEngine({
    kind,
    id,
    model,
  }: Omit<EngineTestRequest, 'model'> & { model?: string | null }): Promise<EngineTest> {
    return this.request('v1/engines/test', { body: { kind, id, model: model ?? undefined } });
  }

  session(): Promise<SessionView> {
    return this.request('v1/session');
  }

  /** For a browser, which then holds a cookie. A program gives its key in the address instead. */
  signIn(key: string): Promise<SessionView> {
    return this.request('v1/session', { body: { key } });
  }

  signOut(): Promise<SessionView> {
    return this.request('v1/session', { method: 'DELETE' });
  }

  keys(): Promise<{ keys: Key[] }> {
    return this.request('v1/keys');
  }

  createKey(body: KeyRequest): Promise<NewKey> {
    return this.request('v1/keys', { body });
  }

  revokeKey(id: string): Promise<Key> {
    return this.request(path`v1/keys/${id}`, { method: 'DELETE' });
  }

  projects(): Promise<ProjectList> {
    return this.request('v1/projects');
  }

  project(name = 'default'): ProjectClient {
    return new ProjectClient(this.address, name);
  }

  /** Whether a file with this SHA-256 is an output of some job. */
  /** Undefined for bytes that no job has handed out. */
  originOf(sha256: string): Promise<OutputOrigin | undefined> {
    return this.request<OutputOrigin>(path`v1/outputs/${sha256}`).catch((error: Error) =>
      error instanceof ApiError && error.status === 404 ? undefined : Promise.reject(error),
    );
  }

  ready(): Promise<{ mode: string }> {
    return this.request('readyz');
  }

  /** Any route that answers JSON, relative to the gateway's address, as in `v1/jobs`. */
  request<T>(route: string, call?: Call): Promise<T> {
    return sendForJson(this.address, route, call);
  }
}
