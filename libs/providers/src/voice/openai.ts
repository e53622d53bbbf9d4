import { callOpenAi } from '../remote/openai-sdk.js';
import type { VoiceAdapter } from './port.js';

export const adapter: VoiceAdapter = {
  // The protocol has no list of languages, and other servers answer to OpenAI's names for voices.
  voicesFor: (_connection, _language, { narrator, announcer }) =>
    Promise.resolve({ narrator: narrator ?? 'alloy', announcer: announcer ?? narrator ?? 'onyx' }),

  speak: (connection, { text, voice }, signal) =>
    callOpenAi(connection, signal, async (client) => {
      const reply = await client.audio.speech.create({
        model: connection.model,
        input: text,
        voice,
        response_format: 'wav',
      });
      return new Uint8Array(await reply.arrayBuffer());
    }),
};
