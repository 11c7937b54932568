#include "analysis/findings/evidence.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

static void add_words(Check *check, Map *names, Span span) {
  const Text *text = source_text(check->sources, span.path);
  Lexer lexer = lexer_start(text->bytes, span.begin, span.end < text->length ? span.end : text->length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    if (token.kind == TOKEN_IDENTIFIER)
      map_add(&check->scratch, names, token_hash(token));
}

/* The operands outside its strings gave facts. */
static void add_assembly_words(Check *check, Map *names, Span statement) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, statement);
  EACH (token, tokens)
    if (token.kind == TOKEN_STRING)
      add_words(check, names, (Span){.path = statement.path, .begin = token.begin + 1, .end = token.end - 1});
}

static Directives directives_of(Check *check, Path path) {
  Directives *directives = map_get(&check->unclear_names, POINTER_KEY(path));
  if (!directives) {
    const Text *text = source_text(check->sources, path);
    map_put(&check->scratch, &check->unclear_names, POINTER_KEY(path),
            directives = NEW(&check->scratch, Directives));
    *directives = directives_in(&check->scratch, text->bytes, text->length);
  }
  return *directives;
}

static void add_macro_bodies(Check *check, Map *names, const Facts *facts) {
  for (uint32_t known = 0; known != names->count;) {
    known = names->count;
    EACH (file, facts->files)
      add_macro_words(&check->scratch, names, directives_of(check, file.path));
  }
}

bool is_unclear_in(Check *check, const Facts *facts, const char *name) {
  Map *names = map_get(&check->unclear_names, POINTER_KEY(facts));
  if (!names) {
    map_put(&check->scratch, &check->unclear_names, POINTER_KEY(facts), names = NEW(&check->scratch, Map));
    EACH (unclear, facts->unclear)
      (unclear.kind == UNCLEAR_ASSEMBLY ? add_assembly_words : add_words)(check, names, unclear.span);
    add_macro_bodies(check, names, facts);
  }
  return map_get(names, hash_string(name)) != NULL;
}

bool is_unclear_anywhere(Check *check, const char *name) {
  check->looks_elsewhere = true;
  EACH (parsed, check->units)
    if (!parsed->facts || parsed->is_stale || is_unclear_in(check, parsed->facts, name))
      return true;
  return false;
}

bool is_blamed_already(const Check *check, const char *name) {
  EACH (finding, check->findings)
    if (finding->rule != check->rule && finding->severity > SEVERITY_HINT &&
        string_equal(finding->symbol, name) &&
        !is_word_in(finding->rule->name, "misaligned-access never-written"))
      return true;
  return false;
}

static bool looks_up_symbols(const Program *program) {
  EACH (module, program->modules)
    EACH (remark, module->facts->remarks)
      if (remark.kind == REMARK_MODULE_LOOKUP)
        return true;
  return false;
}

/* A unit that nothing refers to may be linked all the same, for the sake of its static constructors. */
static bool is_used_outside(Check *check, const Variable *variable) {
  Map inside = {0};
  EACH (module, check->program->modules)
    map_add(&check->scratch, &inside, POINTER_KEY(module->facts));
  EACH (group, check->groups)
    EACH (parsed, group.units)
      if (!group.has_main && !group.variant && !map_get(&inside, POINTER_KEY(parsed->facts)))
        EACH (other, parsed->facts->variables)
          if (other->id == variable->id && other->is_used)
            return true;
  return false;
}

bool may_have_unseen_uses(Check *check, const SymbolCopy *copy) {
  const Variable *variable = copy->variable;
  if (variable->is_invalid || variable->placement != PLACED_IN_NAMESPACE || copy->module->unit->is_module ||
      !definition_in(variable->declarations) || is_blamed_already(check, variable->name) ||
      looks_up_symbols(check->program))
    return true;
  if (copy->is_shared)
    return !check->program->has_main || is_unclear_anywhere(check, variable->name) ||
           is_used_outside(check, variable);
  return is_unclear_in(check, copy->module->facts, variable->name);
}

/* Libraries and the language also call functions, without naming them. One that another unit calls by its
 * name is not of that kind. */
static bool is_called_elsewhere(const Check *check, const Module *module, const Function *function) {
  EACH (other, check->program->modules)
    if (other != module && facts_file(other->facts, principal_span(function->declarations).path))
      EACH (twin, other->facts->functions)
        if (twin->is_used &&
            span_equal(principal_span(twin->declarations), principal_span(function->declarations)))
          return true;
  return false;
}

/* Constructors, destructors, operators and virtual functions run without being named. */
static bool runs_only_by_name(Check *check, const Module *module, const Function *function) {
  const char *name = function->name, *twice = arena_printf(&check->scratch, "%s::%s", name, name);
  return is_identifier_byte(*name) && !starts_with(name, "operator") &&
         !ends_with(function->qualified_name, twice) && !function->is_virtual &&
         !function->is_instantiation && is_called_elsewhere(check, module, function) &&
         !is_unclear_in(check, module->facts, name);
}

/* Each unit that includes a header has its static and inline functions, but only some call them. */
static bool is_never_run(Check *check, const Module *module, const Function *function, int depth) {
  enum { DEEPEST_CALL = 4 };
  if (!function || depth > DEEPEST_CALL || (function->is_external && !function->is_inline))
    return false;
  EACH (call, module->facts->calls)
    if (call.callee == function && !is_never_run(check, module, call.caller, depth + 1))
      return false;
  return runs_only_by_name(check, module, function);
}

bool may_write(Check *check, const Use *use) {
  return use->effects & EFFECTS_THAT_MAY_WRITE && !use->access->is_dead &&
         !is_never_run(check, use->module, use->access->function, 0);
}

const Use *read_of_blank_copy(Check *check, const SymbolCopy *copy) {
  if (copy->variable->has_initializer)
    return NULL;
  EACH_REF (use, copy->uses)
    if (may_write(check, use))
      return NULL;
  const Use *first = NULL;
  EACH_REF (use, copy->uses)
    if (use->effects & EFFECT_READ && use->reach & REACHED_BY_LAUNCH && !use->access->is_dead &&
        !use->access->is_uncertain && (!first || span_compare(use->access->name, first->access->name) < 0))
      first = use;
  return first && !may_have_unseen_uses(check, copy) ? first : NULL;
}

bool is_used_on_device(const SymbolCopy *copy) {
  EACH (use, copy->uses)
    if (use.access->sides & SIDE_DEVICE)
      return true;
  return copy->effects & (EFFECT_LOCATE | EFFECT_ESCAPE | EFFECT_POINTER);
}

const Problem *problem_within(const Facts *facts, Span span, ProblemKind kind) {
  EACH_REF (problem, facts->problems)
    if (span_touches(span, problem->span.path, problem->span.begin) && problem->kind == kind)
      return problem;
  return NULL;
}
