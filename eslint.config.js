import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const linkable = 'src/debug/page/embed.py links only `import { a } from \'./b.js\'` and `export` before a declaration.';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', quoteProps: 'as-needed' }),
  {
    rules: {
      '@stylistic/arrow-parens': ['error', 'as-needed'],
      '@stylistic/max-len': ['error', 120],
      curly: ['error', 'multi-line'],
      eqeqeq: 'error',
      'no-shadow': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['src/debug/page/*.js'],
    languageOptions: { globals: { ...globals.browser, d3: 'readonly' } },
    rules: {
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property =>
        ({ property, message: 'Text from a recording must stay text: use dom.js.' }))],
      'no-restricted-syntax': ['error', ...[
        'ImportDefaultSpecifier', 'ImportNamespaceSpecifier', 'ImportExpression', 'ExportDefaultDeclaration',
        'ExportAllDeclaration', 'ExportSpecifier', 'ExportNamedDeclaration[declaration.declarations.length>1]',
      ].map(selector => ({ selector, message: linkable }))],
    },
  },
  { files: ['tests/page/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
