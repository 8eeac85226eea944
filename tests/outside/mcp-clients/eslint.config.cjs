const globals = { console: "readonly", fetch: "readonly", URL: "readonly" };

module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { globals } }];
