// One table a language. A name that means the same in every grammar that has it is in the common table.

import { type Kinds, kinds } from "./kinds.ts";

const COMMON = {
  /** Nodes whose children are statements. */
  block: "block statement_block statement_list compound_statement constructor_body program",
  /** Nodes whose children are declarations. */
  scope: "class_body declaration_list",
  /** Nodes that only add `export`, decorators or the like to a declaration. */
  wrapper: "",
  import: "import_statement import_declaration",
  /** Declarations with no code to run. */
  declaration: "",
  /** Types, which hold nothing to mutate. */
  type: "type_arguments type_parameters",
  function: "function_declaration function_definition method_declaration lambda lambda_expression",
  class: "class_declaration class_definition enum_declaration",
  /** Statements that give names to values. */
  binding: "",
  decorator: "decorator annotation marker_annotation attribute_item",
  call: "call call_expression",
  arguments: "arguments argument_list value_arguments token_tree",
  string: "string string_literal raw_string_literal",
  number: "number integer float number_literal integer_literal float_literal",
  binary: "binary_expression",
  assignment: "assignment assignment_expression",
  /** Expressions besides calls and assignments whose evaluation changes something. */
  effect: "update_expression await_expression yield_expression",
  branch: "if_statement if_expression ternary_expression conditional_expression",
  loop: "while_statement while_expression do_statement for_statement",
  return: "return_statement return_expression",
  throw: "throw_statement throw_expression",
  /** Other statements that can be dropped. */
  jump: "break_statement continue_statement",
  catch: "catch_clause",
  index: "subscript subscript_expression index_expression array_access element_reference",
  /** Lists in which a last comma means nothing. */
  list: "",
  /** Nodes whose semicolons mean something, in a language where the others do not. */
  keepsSemicolons: "for_statement for_clause empty_statement",
  /** Nodes in which parentheses around a whole child mean nothing. */
  ignoresParentheses: "",
};

const WORDS = {
  true: "true",
  false: "false",
  and: "&&",
  or: "||",
  /** The value that stands for none, or for any type's default. */
  nothing: "null",
  /** A statement that does nothing. */
  pass: ";",
};

const TRAITS = {
  optionalSemicolons: false,
  /** Whether 'a' and "a" are the same. */
  eitherQuote: false,
  /** Whether names are looked up, and modules loaded, while the program runs. */
  dynamic: false,
  /** Whether an operand of the wrong type is found only when it raises an exception. */
  raisesOnTypes: false,
  /** Whether a function's last expression is its result. */
  implicitResult: false,
};

/** What one language calls its nodes, and how it spells what a mutant needs. */
export interface Dialect extends Readonly<typeof TRAITS> {
  readonly is: Readonly<Record<keyof typeof COMMON, Kinds>>;
  readonly words: Readonly<typeof WORDS>;
}

function dialect(own: Partial<typeof COMMON>, traits: Partial<typeof TRAITS>, words?: Partial<typeof WORDS>): Dialect {
  const roles = Object.keys(COMMON) as (keyof typeof COMMON)[];
  const is = Object.fromEntries(roles.map((role) => [role, kinds(`${COMMON[role]} ${own[role] ?? ""}`)]));
  return { ...TRAITS, ...traits, is: is as Dialect["is"], words: { ...WORDS, ...words } };
}

const javascript = dialect(
  {
    block: "switch_case switch_default",
    wrapper: "export_statement expression_statement",
    import: "import_alias",
    declaration: `interface_declaration type_alias_declaration ambient_declaration function_signature method_signature
    abstract_method_signature index_signature`,
    type: "type_annotation asserts_annotation type_predicate_annotation implements_clause",
    function: "function_expression arrow_function method_definition generator_function generator_function_declaration",
    class: "class abstract_class_declaration internal_module",
    binding: "lexical_declaration variable_declaration field_definition public_field_definition",
    call: "new_expression",
    string: "template_string",
    assignment: "augmented_assignment_expression",
    list: "arguments array object formal_parameters object_pattern array_pattern enum_body",
    ignoresParentheses: `return_statement throw_statement arguments array pair variable_declarator arrow_function
    parenthesized_expression jsx_expression binary_expression ternary_expression spread_element`,
  },
  { optionalSemicolons: true, eitherQuote: true, dynamic: true },
  { nothing: "undefined" },
);

const python = dialect(
  {
    block: "module",
    wrapper: "decorated_definition expression_statement",
    import: "import_from_statement future_import_statement",
    declaration: "type_alias_statement",
    type: "type",
    binary: "binary_operator boolean_operator comparison_operator",
    assignment: "augmented_assignment",
    effect: "named_expression await yield",
    branch: "elif_clause",
    throw: "raise_statement",
    jump: "delete_statement assert_statement",
    catch: "except_clause",
    list: "argument_list parameters list set dictionary tuple",
    ignoresParentheses: `return_statement assignment augmented_assignment argument_list keyword_argument pair list
    if_statement elif_clause while_statement assert_statement parenthesized_expression boolean_operator`,
  },
  { optionalSemicolons: true, eitherQuote: true, dynamic: true, raisesOnTypes: true },
  {
    true: "True",
    false: "False",
    and: "and",
    or: "or",
    nothing: "None",
    pass: "pass",
  },
);

const go = dialect(
  {
    import: "package_clause",
    declaration: "type_declaration",
    type: "struct_type parameter_list",
    function: "func_literal",
    binding: "const_declaration var_declaration",
    string: "interpreted_string_literal",
    number: "int_literal",
    assignment: "assignment_statement inc_statement dec_statement",
    jump: "defer_statement go_statement send_statement",
    list: "argument_list parameter_list literal_value",
    ignoresParentheses: "expression_list argument_list if_statement parenthesized_expression binary_expression",
  },
  { optionalSemicolons: true },
  { nothing: "nil" },
);

const rust = dialect(
  {
    import: "use_declaration extern_crate_declaration",
    declaration: "struct_item enum_item union_item type_item associated_type function_signature_item",
    type: "attribute_item inner_attribute_item array_type",
    function: "function_item closure_expression",
    class: "impl_item trait_item mod_item",
    binding: "const_item static_item macro_definition",
    call: "macro_invocation",
    assignment: "compound_assignment_expr",
    effect: "try_expression",
    list:
      `arguments parameters array_expression field_initializer_list field_declaration_list enum_variant_list use_list
    match_arm`,
  },
  { implicitResult: true },
  { nothing: "Default::default()", pass: "();" },
);

const java = dialect({
  block: "switch_block_statement_group",
  scope: "interface_body enum_body enum_body_declarations",
  import: "package_declaration",
  declaration: "annotation_type_declaration",
  function: "constructor_declaration",
  class: "interface_declaration record_declaration",
  binding: "field_declaration constant_declaration",
  call: "method_invocation object_creation_expression",
  number: "decimal_integer_literal hex_integer_literal decimal_floating_point_literal",
  list: "array_initializer",
}, {});

const kotlin = dialect(
  {
    block: "lambda_literal",
    scope: "enum_class_body",
    import: "import package_header",
    declaration: "type_alias",
    function: "lambda_literal anonymous_function secondary_constructor",
    class: "object_declaration companion_object",
    binding: "property_declaration",
    string: "multiline_string_literal",
    catch: "catch_block",
    list: "value_arguments function_value_parameters class_parameters",
  },
  { optionalSemicolons: true },
  { pass: "Unit" },
);

const ruby = dialect(
  {
    block: "body_statement block_body then else begin do ensure",
    function: "method singleton_method",
    class: "class module singleton_class",
    string: "heredoc_body string_array symbol_array regex subshell delimited_symbol",
    binary: "binary",
    assignment: "operator_assignment",
    effect: "yield",
    branch: "if elsif unless if_modifier unless_modifier conditional",
    loop: "while while_modifier",
    return: "return",
    jump: "next break",
    catch: "rescue",
    list: "argument_list array hash",
  },
  { optionalSemicolons: true, eitherQuote: true, dynamic: true, raisesOnTypes: true, implicitResult: true },
  {
    nothing: "nil",
    pass: "nil",
  },
);

const c = dialect(
  {
    block: "case_statement",
    scope: "field_declaration_list preproc_if preproc_ifdef preproc_else preproc_elif linkage_specification",
    wrapper: "template_declaration",
    import: "preproc_include using_declaration",
    declaration: "type_definition alias_declaration",
    type: "template_argument_list",
    class: "class_specifier struct_specifier union_specifier enum_specifier namespace_definition",
    binding: "declaration field_declaration preproc_def preproc_function_def",
    effect: "new_expression delete_expression",
    list: "initializer_list enumerator_list",
  },
  {},
  { true: "1", false: "0", nothing: "0" },
);

/** The dialect of each grammar. */
export const DIALECTS = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  python,
  go,
  rust,
  java,
  kotlin,
  ruby,
  c,
  cpp: c,
};

export type Grammar = keyof typeof DIALECTS;

const ENDINGS: readonly (readonly [Grammar, RegExp])[] = [
  ["javascript", /\.([cm]?js|jsx)$/],
  ["typescript", /\.[cm]?ts$/],
  ["tsx", /\.tsx$/],
  ["python", /\.pyi?$/],
  ["go", /\.go$/],
  ["rust", /\.rs$/],
  ["java", /\.java$/],
  ["kotlin", /\.kts?$/],
  ["ruby", /\.(rb|rake)$/],
  ["c", /\.[ch]$/],
  ["cpp", /\.(cc|cpp|cxx|h|hh|hpp|hxx)$/],
];

/** The grammars to try on a file, in order. A `.h` file may be C or C++. */
export function grammarsOf(path: string): Grammar[] {
  return ENDINGS.filter(([, ending]) => ending.test(path)).map(([grammar]) => grammar);
}
