import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const LIBRARIES = ['contracts', 'formats', 'quality', 'providers', 'planning', 'runtime', 'client'];
const SERVICES = ['gateway', 'ingest', 'transcribe', 'translate', 'review', 'publish'];

/** Which libraries each folder may import. Services never import each other; only the host composes them. */
const MAY_IMPORT = {
  'libs/contracts': [],
  'libs/formats': ['contracts'],
  'libs/quality': ['contracts'],
  'libs/providers': ['contracts'],
  'libs/planning': ['contracts', 'formats', 'quality', 'providers'],
  'libs/runtime': ['contracts', 'formats', 'providers'],
  'libs/client': ['contracts'],
  ...Object.fromEntries(SERVICES.map((service) => [`services/${service}`, LIBRARIES])),
  'apps/web': ['contracts', 'client'],
};

const importDirections = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const forbidden = LIBRARIES.filter((name) => !allowed.includes(name)).map((name) => `^#${name}`);
  const anotherFolder = `^(\\.\\.\\u002f)+((libs|services|apps|tests)|(${[...LIBRARIES, ...SERVICES].join('|')})\\u002fsrc)\\u002f`;
  const selector = `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration) > Literal.source[value=/${[...forbidden, anotherFolder].join('|')}/]`;
  const message = `${folder} may import only its own files and: ${allowed.join(', ') || 'no library'}.`;
  return { files: [`${folder}/**`], rules: { 'no-restricted-syntax': ['error', { selector, message }] } };
});

export default ts.config(
  { ignores: ['dist', 'coverage', 'demo', '.tools'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{libs,services,apps}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  importDirections,
);
