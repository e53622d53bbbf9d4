import { createCanvas } from '@napi-rs/canvas';
import { startJsonService } from './voice.js';

export function plainPicture(width, height, colour = '#c03020') {
  const canvas = createCanvas(width, height);
  Object.assign(canvas.getContext('2d'), { fillStyle: colour }).fillRect(0, 0, width, height);
  return canvas.toBuffer('image/jpeg');
}

/** OpenAI's image API. */
export function startImageModel(options = {}) {
  return startJsonService({
    path: '/v1/images/generations',
    scheme: 'Bearer ',
    settings: (url, key) => ({ OPENAI_IMAGE_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key }),
    answer({ size, response_format }) {
      const edges = size.split('x').map(Number);
      if (response_format || edges.some((edge) => edge % 16))
        return { status: 400, body: { error: { message: 'Invalid request.' } } };
      const data = [{ b64_json: plainPicture(...edges).toString('base64') }];
      return {
        body: { created: 1, data, usage: { input_tokens: 60, output_tokens: 1000, total_tokens: 1060 } },
      };
    },
    ...options,
  });
}
