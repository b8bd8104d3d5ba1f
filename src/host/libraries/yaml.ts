export {
  CORE_SCHEMA,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  load as parseYaml,
  loadAll as parseYamlDocuments,
} from "npm:js-yaml@5.6.1";
