import { Hopeless } from '#contracts';
import type { Script } from '#formats/listening/index';
import type { Clip, Piece, VoiceClient } from '#providers/voice/index';
import {
  Host,
  jobKey,
  ObjectStore,
  Purchases,
  together,
  withScratchFolder,
  type Order,
  type Step,
} from '#runtime';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

export type SpokenPiece = Piece & Clip & { key: string };

const TRIES = 3;
const TIMEOUT_MS = 280_000;

/** Buys the sound and pictures of a narration. Each is stored before its reply is, so none is bought twice. */
@Injectable()
export class Voices {
  constructor(
    private readonly purchases: Purchases,
    private readonly store: ObjectStore,
    private readonly host: Host,
  ) {}

  /** Every piece of a script, in order, once the gate has found audio of a plausible length for each unit. */
  async speak(step: Step, script: Script, onProgress: (share: number) => void): Promise<SpokenPiece[]> {
    const [{ openVoiceEngine, piecesOf }, { checkNarration }] = await Promise.all([
      import('#providers/voice/index'),
      import('#quality/narration/index'),
    ]);
    const client = await openVoiceEngine(
      step.job.settings.production!.voiceEngine,
      this.host.settingsFor(step.job),
      script.language,
    );
    const pieces = piecesOf(script, client.limit);
    let done = 0;
    const spoken = await together(
      pieces.map((piece) =>
        this.speakPiece(step, client, piece, script.language).finally(() =>
          onProgress(++done / pieces.length),
        ),
      ),
    );
    const [fault] = checkNarration(script, spoken);
    if (fault)
      throw new Hopeless(
        `The narration of ${fault.unit} did not pass its gate. ${fault.message} Resume to try again, or choose another --voice-engine.`,
      );
    return spoken;
  }

  /** The key of a picture from an image model. */
  async paint(step: Step, work: { title: string; author?: string | undefined }): Promise<string> {
    const { coverPrompt, openImageModel } = await import('#providers/image/index');
    const painter = openImageModel(this.host.settingsFor(step.job));
    const prompt = coverPrompt(work);
    const order = {
      stage: 'cover',
      operation: 'generate_content',
      engine: 'openai',
      model: painter.model,
      request: prompt,
      attempt: 0,
    };
    const { reply } = await this.buyFile(
      step,
      { ...order, limit: { start: 2, most: 2, queues: false }, worstCase: painter.worstCase(prompt) },
      async (path, signal) => ({
        ...(await painter.generate(prompt, path, signal)),
        facts: {},
      }),
    );
    return reply.key;
  }

  private async speakPiece(
    step: Step,
    client: VoiceClient,
    piece: Piece,
    language: string,
  ): Promise<SpokenPiece> {
    const { checkPiece } = await import('#quality/narration/index');
    const { engine, model, address, voices, usdPerCharacter } = client;
    const utterance = { text: piece.text, voice: voices[piece.speaker], language };
    const usd = usdPerCharacter === null ? null : usdPerCharacter * piece.text.length;
    const atOnce = engine.variables.key ? 16 : availableParallelism();
    const order = {
      stage: 'narrate',
      operation: 'speak',
      engine: engine.id,
      model,
      server: address,
      request: utterance,
      worstCase: usd ?? 0,
    };
    for (let attempt = 0, bought = 0; ; attempt++) {
      const { reply, isNew } = await this.buyFile(
        step,
        { ...order, attempt, limit: { start: atOnce, most: atOnce, queues: false } },
        async (path, signal) => ({
          facts: await client.speak(utterance, path, signal),
          usd,
        }),
      );
      const spoken = { ...piece, ...reply };
      if (checkPiece(spoken, language).length === 0 || (isNew && ++bought === TRIES)) return spoken;
    }
  }

  private buyFile<Facts>(
    step: Step,
    order: Omit<Order<never>, 'send' | 'timeoutMs' | 'unbought'>,
    make: (path: string, signal: AbortSignal) => Promise<{ facts: Facts; usd: number | null }>,
  ) {
    const send = (signal: AbortSignal) =>
      withScratchFolder(async (folder) => {
        const path = join(folder, 'made');
        const { facts, usd } = await make(path, signal);
        const key = jobKey(step.job, 'bought', randomUUID());
        await this.store.putFile(key, path);
        return { reply: { ...facts, key }, usd };
      });
    return this.purchases.buy(step, { ...order, timeoutMs: TIMEOUT_MS, send });
  }
}
