export { coverPrompt, type ImageModel, openImageModel } from './openai.js';
