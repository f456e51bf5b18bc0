// Lint rules for the TypeScript of the page and its tests.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "lib",  "target", "test-results", "playwright-report"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  // Playwright reads a fixture's dependencies from its first parameter, which may be an empty pattern.
  { files: ["tests/browser/**"], rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
);
