import type { MemoryEntry, Profile, ProjectTerm, Proposal, Term, TermStatus } from '#contracts';
import { formOf, type NamedFile } from './form.js';
import { path, send, sendForJson, type Address, type Call } from './transport.js';

export type Languages = { from?: string | undefined; to?: string | undefined };
type MemoryFilter = Languages & { search?: string | undefined; job?: string | undefined };
type Count = Promise<{ count: number }>;

/** A project's glossary, memory, proposals and profiles. */
export class ProjectClient {
  constructor(
    private readonly address: Address,
    private readonly name: string,
  ) {}

  terms(query: Languages & { status?: string | undefined } = {}): Promise<{ terms: ProjectTerm[] }> {
    return this.json('glossary', { query });
  }

  addTerms(body: { from: string; to: string; terms: Term[] }): Count {
    return this.json('glossary', { body });
  }

  /** Without `sources`, all that are pending. */
  settleTerms(body: Languages & { status: TermStatus; sources?: string[] | undefined }): Count {
    return this.json('glossary/status', { body });
  }

  memory(
    query: MemoryFilter & { limit?: number; offset?: number } = {},
  ): Promise<{ entries: MemoryEntry[]; weights: Record<string, number> }> {
    return this.json('memory', { query });
  }

  forget(query: MemoryFilter & { all?: boolean }): Count {
    return this.json('memory', { method: 'DELETE', query });
  }

  import(what: 'glossary' | 'memory', file: NamedFile, languages: Languages = {}): Count {
    return this.json(`${what}/import`, { body: formOf(languages, { file }) });
  }

  export(what: 'glossary' | 'memory', query: Languages & { format?: string } = {}): Promise<Response> {
    return send(this.address, this.route(`${what}/export`), { query });
  }

  proposals(): Promise<{ proposals: Proposal[] }> {
    return this.json('proposals');
  }

  settleProposal(id: string, status: 'approved' | 'rejected'): Promise<Proposal> {
    return this.json(path`proposals/${id}`, { body: { status } });
  }

  profiles(): Promise<{ profiles: { name: string; description: string | null; ready: boolean }[] }> {
    return this.json('profiles');
  }

  profile(name: string): Promise<Profile> {
    return this.json(path`profiles/${name}`);
  }

  saveProfile(name: string, profile: Profile): Promise<Profile> {
    return this.json(path`profiles/${name}`, { method: 'PUT', body: profile });
  }

  removeProfile(name: string): Count {
    return this.json(path`profiles/${name}`, { method: 'DELETE' });
  }

  private route(rest: string): string {
    return path`v1/projects/${this.name}/` + rest;
  }

  private json<T>(rest: string, call?: Call): Promise<T> {
    return sendForJson(this.address, this.route(rest), call);
  }
}
