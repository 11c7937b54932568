#include "analysis/findings/evidence.h"
#include "analysis/findings/syntax.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

static const char *without_const(const char *name) {
  return starts_with(name, "const ") ? name + strlen("const ") : name;
}

static bool types_agree(const Type *declared, const Type *defined) {
  if (declared->kind == TYPE_ARRAY && defined->kind == TYPE_ARRAY)
    return (declared->count == UNKNOWN || declared->count == defined->count) &&
           types_agree(declared->element, defined->element);
  if (type_innermost(declared)->size == UNKNOWN || defined->size == UNKNOWN)
    return true;
  if (declared->kind == TYPE_POINTER && defined->kind == TYPE_POINTER)
    return string_equal(without_const(declared->name), without_const(defined->name));
  /* Where one struct has two layouts, layout-mismatch tells why. */
  if (declared->span.path && defined->span.path)
    return span_equal(declared->span, defined->span)
               ? declared->id == defined->id
               : declared->size == defined->size && string_equal(declared->name, defined->name);
  return declared->id == defined->id;
}

static const char *written(Arena *arena, const Variable *variable, const char *type_name) {
  return arena_printf(arena, "%s%s%s", space_keyword(variable->space),
                      variable->space == SPACE_HOST ? "" : " ",
                      declarator_text(arena, type_name, variable->name));
}

static Fix match_definition(Check *check, Declaration declaration, const Variable *defined) {
  Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
  Fix fix = {.title = "Match the definition"};
  /* A struct's name may mean nothing where the extern stands. */
  TypeKind kind = type_innermost(defined->type)->kind;
  if (statement.count && token_is(statement.items[0], "extern") && statement.items[1].kind != TOKEN_STRING &&
      !find_token(statement, ",") && (kind == TYPE_INTEGER || kind == TYPE_FLOAT) && !defined->is_const)
    fix_replace(check->arena, &fix,
                (Span){.path = declaration.name.path,
                       .begin = statement.items[1].begin,
                       .end = LAST(statement).begin},
                written(check->arena, defined, defined->type->name));
  return fix;
}

static void compare(Check *check, const Module *module, const Variable *declared, const Variable *defined) {
  bool is_cuda = module->unit->language == LANGUAGE_CUDA;
  bool has_other_space = is_cuda && declared->space != defined->space;
  if (!has_other_space && types_agree(declared->type, is_cuda ? defined->type : defined->host_type))
    return;
  Declaration declaration = declared->declarations.items[0];
  Finding *finding = report(check, declaration.name, declared->name,
                            "this declares '%s', but the definition is '%s', so %s; make them the same",
                            written(check->arena, declared, declared->type->name),
                            written(check->arena, defined, defined->type->name),
                            has_other_space ? "linking fails" : "this file misreads its bytes");
  add_note(check, finding, principal_span(defined->declarations), "defined here");
  if (is_cuda)
    add_fix(check, finding, match_definition(check, declaration, defined));
}

/* Within one unit clang sees both, and rejects the later. */
static void check_redeclarations(Check *check, const Module *module, const Variable *variable) {
  EACH (declaration, variable->declarations) {
    const Problem *problem =
        problem_within(module->facts, declaration.name, PROBLEM_REDECLARED_WITH_OTHER_TYPE);
    if (!problem || !problem->notes.count || !problem->notes.items[0].span.path)
      continue;
    Span other = variable->declarations.items[0].name;
    Finding *finding = report(
        check, declaration.is_definition ? other : declaration.name, variable->name,
        "'%s' is declared with two different types, so compiling fails; make them the same", variable->name);
    add_note(check, finding, declaration.is_definition ? declaration.name : other, "the other declaration");
    if (declaration.is_definition &&
        definition_in(variable->declarations)->name.begin == declaration.name.begin)
      add_fix(check, finding, match_definition(check, variable->declarations.items[0], variable));
  }
}

/* a.cu:  __constant__ int scale = 2;     b.cu:  extern __constant__ float scale; */
static void check_declaration_mismatch(Check *check) {
  EACH (module, check->program->modules)
    EACH (variable, module->facts->variables) {
      const SymbolCopy *copy = module->copies[variable->index];
      if (copy && variable->is_invalid)
        check_redeclarations(check, module, variable);
      else if (copy && copy->is_shared && variable->is_used && !definition_in(variable->declarations) &&
               definition_in(copy->variable->declarations) && !copy->variable->is_invalid &&
               !copy->module->is_doubtful)
        compare(check, module, variable, copy->variable);
    }
}

const Rule rule_declaration_mismatch = {
    .name = "declaration-mismatch",
    .severity = SEVERITY_ERROR,
    .check = check_declaration_mismatch,
    .bends_layouts = true,
    .summary = "An `extern` and its definition differ in type, bound or memory space.",
    .details =
        "The linker matches variables by name alone. With another type the program links, and kernels "
        "misread the bytes.\n\n"
        "It is silent for differences of spelling: typedefs, an omitted bound, `__device__ __constant__`.",
    .faulty =
        "// tables.cu\n__constant__ int pair[2] = {5, 6};\n\n// main.cu\nextern __constant__ int *pair;\n",
    .mended = "// main.cu\nextern __constant__ int pair[2];\n",
    .fix = "The `extern` is rewritten to match, if the type is made of plain numbers. It is unsafe: code may "
           "rely on the declared type.",
};
