import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";

// scripts/check-imports.js checks who imports whom.
const computedImport = {
  selector: "ImportExpression[source.type!='Literal']",
  message: "Spell the path out, so that the import can be checked and bundled.",
};
const testOfLanguage = {
  selector: [
    ":not(TSLiteralType) > Literal[value=/^(tablegen|metadata)$/]",
    "BinaryExpression > MemberExpression[property.name='name']:matches([object.name='language'], [object.property.name='language'])",
  ].join(),
  message: "Ask the language's descriptor for a capability or a word, not for its name.",
};

export default tseslint.config(
  { ignores: ["dist", "release", "test-results", "playwright-report"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  {
    files: ["engine/**", "electron/**", "renderer/**", "editors/**"].map((folder) => `${folder}/*.{ts,tsx}`),
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-imports": ["error", { fixStyle: "inline-type-imports" }],
      "no-restricted-syntax": ["error", computedImport],
      "@typescript-eslint/no-import-type-side-effects": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["renderer/**/*.{ts,tsx}"],
    languageOptions: { globals: globals.browser },
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    files: ["{engine,engine/{api,cli,context,host,inspect,lsp,session}/**,electron/**,renderer/**}/*.{ts,tsx}"],
    rules: { "no-restricted-syntax": ["error", computedImport, testOfLanguage] },
  },
);
