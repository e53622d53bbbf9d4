import type { ApprovedPage, CheckedEdit, EditRequest, ReviewPage, ReviewQuery, TextCheck } from '#contracts';
import { path, sendForJson, type Address, type Call } from './transport.js';

/** One language of one job. Units are named by their `index`. */
export class ReviewClient {
  constructor(
    private readonly address: Address,
    private readonly id: string,
    private readonly language: string,
  ) {}

  page(query: ReviewQuery = {}, signal?: AbortSignal): Promise<ReviewPage> {
    return this.json('', { query, signal });
  }

  /** Also while the job runs. */
  approved(query: { offset?: number; limit?: number } = {}): Promise<ApprovedPage> {
    return sendForJson(this.address, path`v1/jobs/${this.id}/text/${this.language}`, { query });
  }

  check(index: number, text: string, signal?: AbortSignal): Promise<TextCheck> {
    return this.json(`/units/${index}/check`, { body: { text }, signal });
  }

  /** If another reviewer got there first, it throws an ApiError with status 409 and their `edit`. */
  save(index: number, edit: EditRequest): Promise<CheckedEdit> {
    return this.json(`/units/${index}`, { method: 'PUT', body: edit });
  }

  /** Saves the recommended candidate. */
  accept(index: number, revision = 0): Promise<CheckedEdit> {
    return this.json(`/units/${index}/accept`, { body: { revision } });
  }

  private json<T>(rest: string, call: Call): Promise<T> {
    return sendForJson(this.address, path`v1/jobs/${this.id}/review/${this.language}` + rest, call);
  }
}
