#include "analysis/facts/index.h"
#include "analysis/findings/evidence.h"
#include "analysis/findings/syntax.h"
#include "base/strings.h"

typedef struct {
  Fix fix;
  const Variable *symbol;
  const char *new_name;
  Map files;
  bool is_refused;
} Renaming;

static bool names_something_else(FileIndex index, Token token, const Variable *symbol) {
  EACH (occurrence, index.occurrences) {
    const Entity *entity = &index.entities.items[occurrence.entity];
    bool is_symbol = entity->kind == ENTITY_VARIABLE && entity->space != SPACE_HOST;
    EACH (declaration, symbol->declarations)
      is_symbol |= span_equal(declaration.name, entity->declaration);
    if (occurrence.begin == token.begin && !entity->is_library && !is_symbol)
      return true;
  }
  return false;
}

/* clang lost the symbol's uses, so they are told from the built-in's by their shape. */
static void rename_in(Check *check, Renaming *renaming, const SourceFile *file) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, (Span){.path = file->path, .end = UINT32_MAX});
  FileIndex index = file_index_decode(&check->scratch, file->index, check->project->root);
  for (uint32_t i = 0; i < tokens.count; i++) {
    Token token = tokens.items[i], before = tokens.items[i ? i - 1 : 0];
    renaming->is_refused |= token_is(token, renaming->new_name);
    bool is_member = token_is(before, ".") || token_is(before, "->") ||
                     (i > 1 && token_is(before, "::") && token_is(tokens.items[i - 2], "std"));
    bool is_called = i + 1 < tokens.count && token_is(tokens.items[i + 1], "(");
    if (!token_is(token, renaming->symbol->name) || is_member || is_called ||
        names_something_else(index, token, renaming->symbol))
      continue;
    renaming->is_refused |= token.in_directive;
    fix_replace(check->arena, &renaming->fix, span_of_token(file->path, token), renaming->new_name);
  }
}

static Fix rename_everywhere(Check *check, const Variable *symbol) {
  Renaming renaming = {.symbol = symbol, .new_name = arena_printf(check->arena, "d_%s", symbol->name)};
  renaming.fix.title = arena_printf(check->arena, "Rename to '%s'", renaming.new_name);
  check->looks_elsewhere = true;
  EACH (parsed, check->units) {
    bool declares = false;
    if (parsed->facts)
      EACH (variable, parsed->facts->variables)
        declares |= variable->id == symbol->id;
    renaming.is_refused |= !parsed->facts || (declares && parsed->is_stale);
    if (declares)
      EACH_REF (file, parsed->facts->files)
        if (map_add(&check->scratch, &renaming.files, POINTER_KEY(file->path)))
          rename_in(check, &renaming, file);
  }
  return renaming.is_refused ? (Fix){0} : renaming.fix;
}

static void check_symbol(Check *check, const Module *module, const Variable *symbol) {
  Span name = principal_span(symbol->declarations);
  const Problem *problem = problem_within(module->facts, name, PROBLEM_REDECLARED_AS_OTHER_KIND);
  const char *kind = problem ? "function" : "variable";
  if (!problem && definition_in(symbol->declarations))
    problem = problem_within(module->facts, name, PROBLEM_REDECLARED_WITH_OTHER_TYPE);
  Finding *finding = NULL;
  if (problem && !(problem->notes.count && problem->notes.items[0].span.path)) {
    finding = report(check, name, symbol->name,
                     "'%s' is already the name of a built-in %s, so compiling fails; rename the variable",
                     symbol->name, kind);
  } else if (module->unit->host_compiler == HOST_MSVC && is_word_in(symbol->name, "min max near far small")) {
    finding = report(check, name, symbol->name,
                     "windows.h defines '%s' as a macro, so this breaks wherever that header is included; "
                     "rename the variable",
                     symbol->name);
    finding->severity = SEVERITY_WARNING;
  }
  if (!finding)
    return;
  EACH (other, module->facts->problems)
    if (other.kind == PROBLEM_UNRESOLVED_OVERLOAD &&
        string_equal(span_text(&check->scratch, check->sources, other.span), symbol->name))
      add_note(check, finding, other.span, "this is taken for the function");
  /* The uses of two variables of one name cannot be told apart. */
  if (string_equal(kind, "function") || !problem)
    add_fix(check, finding, rename_everywhere(check, symbol));
}

/* A macro leaves no variable behind, only an error where the name should have been. */
static void check_macro(Check *check, const Problem *problem) {
  const ProblemNote *expansion = problem->notes.count ? problem->notes.items : NULL;
  if (!expansion || expansion->kind != PROBLEM_EXPANDED_FROM || !problem_is_syntax(problem))
    return;
  const Text *text = source_text(check->sources, problem->span.path);
  uint32_t start = statement_start(check->sources, (Declaration){.extent = problem->span});
  Tokens line = tokens_until(&check->scratch, text, start, "[=;{(");
  if (line.count < 4 || line.items[line.count - 2].begin != problem->span.begin ||
      !strchr("[=;", *LAST(line).text) ||
      !(find_token(line, "__constant__") || find_token(line, "__device__") ||
        find_token(line, "__managed__")))
    return;
  Token name = line.items[line.count - 2];
  const char *spelling = token_text(check->arena, name);
  add_note(check,
           report(check, span_of_token(problem->span.path, name), spelling,
                  "'%s' is a macro here, so the name is replaced and compiling fails; rename the variable",
                  spelling),
           expansion->span, "the macro");
}

/* __constant__ float min; */
static void check_name_collision(Check *check) {
  EACH (module, check->modules) {
    EACH (variable, module->facts->variables)
      if (variable_is_symbol(variable) && variable->placement == PLACED_IN_NAMESPACE)
        check_symbol(check, module, variable);
    EACH_REF (problem, module->facts->problems)
      check_macro(check, problem);
  }
}

const Rule rule_name_collision = {
    .name = "name-collision",
    .severity = SEVERITY_ERROR,
    .check = check_name_collision,
    .summary = "A device variable has the name of a built-in function or of a macro.",
    .details = "nvcc includes the maths library in every unit, so `min`, `y1` and `gamma` are taken. With an "
               "MSVC host, the macros of "
               "`windows.h` (`min`, `max`, `near`, `far`, `small`) give a warning.\n\nIt is silent for names "
               "in a namespace, unless a macro hits them.",
    .faulty = "__constant__ float y1;\n",
    .mended = "__constant__ float d_y1;\n",
    .fix = "It renames the variable everywhere. It is unsafe: the compiler cannot tell its uses from the "
           "built-in's, so they are told apart by "
           "their shape. A clash with a macro has no fix.",
};
