export { rules as secretlintRules } from "npm:@secretlint/secretlint-rule-preset-recommend@13.1.0";
