/** A scene in English and Spanish, a cue a pair. */
export const SCENE = [
  ['Good morning.', 'Buenos días.'],
  ['Has anyone seen Marta since the train came in?', '¿Alguien ha visto a Marta desde que llegó el tren?'],
  ['No.', 'No.'],
  ['She said that she would wait by the station clock,', 'Dijo que esperaría junto al reloj de la estación,'],
  ['but it was raining.', 'pero estaba lloviendo.'],
  [
    'Then we have 20 minutes to find her and the documents.',
    'Entonces tenemos 20 minutos para encontrarla a ella y los documentos.',
  ],
  ['Why so little?', '¿Por qué tan poco?'],
  [
    'Because the captain never waits for Marta or anyone else.',
    'Porque el capitán nunca espera a Marta ni a nadie más.',
  ],
  ['Run!', '¡Corre!'],
  ['I will look in the market, and you take the bridge.', 'Yo buscaré en el mercado y tú ve por el puente.'],
  ['And if Marta is not there?', '¿Y si Marta no está allí?'],
  ['We sail without her, and that is the end of it.', 'Zarpamos sin ella, y no se hable más del asunto.'],
].map(([source, target]) => ({ source, target, kind: 'cue' as const }));
