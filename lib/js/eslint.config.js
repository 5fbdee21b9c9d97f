import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig({ ignores: ['dist'] }, js.configs.recommended, typescript.configs.strict, {
  // Only a namespace can add methods to Phaser's types.
  rules: { '@typescript-eslint/no-namespace': ['error', { allowDeclarations: true }] },
});
