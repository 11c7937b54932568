#include "analysis/rules/uses.h"

#include "analysis/findings/syntax.h"
#include "analysis/link/flow.h"
#include "base/strings.h"

bool is_certain(const Use *use, Reach reach) {
  return use->reach & reach && !use->access->is_dead && !use->access->is_uncertain;
}

bool was_witnessed(const Check *check, const SymbolCopy *copy, uint32_t fault) {
  EACH (witness, check->program->flow->witnesses[EVENT_ACCESS])
    if (witness.event->faults & fault && witness.event->first->variable == copy->variable->id &&
        (!(witness.event->doubts & DOUBT_FLAG) || witness.event->doubts & DOUBT_VARYING))
      return true;
  return false;
}

bool is_first_on_line(Check *check, Span span, const char *name) {
  check->objections++;
  Hash line = hash_combine(POINTER_KEY(span.path), span_line(check->sources, span));
  return map_add(&check->scratch, &check->reported_lines,
                 hash_combine(hash_combine(line, POINTER_KEY(check->rule)), hash_string(name)));
}

void note_distant_use(Check *check, Finding *finding, const Access *access) {
  if (access->span.path && !span_contains(access->span, access->name))
    add_note(check, finding, access->span, "it happens here, through another name");
}

static bool declares_several(Tokens statement) {
  int depth = 0;
  EACH (token, statement)
    if ((depth += bracket_step(token)) == 0 && token_is(token, ","))
      return true;
  return false;
}

static bool is_known_to_other_units(Check *check, const Module *module, const Variable *variable) {
  check->looks_elsewhere = true;
  EACH (parsed, check->units)
    if (parsed->facts && parsed->facts != module->facts) {
      if (facts_file(parsed->facts, module->unit->path))
        return true;
      EACH (other, parsed->facts->variables)
        if (variable->is_external && other->id == variable->id && !definition_in(other->declarations))
          return true;
    }
  return false;
}

Accesses every_access(Check *check, const Module *module, const Variable *variable) {
  Declaration declaration = variable->declarations.items[0];
  Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
  Accesses accesses = {0};
  if (variable->placement != PLACED_IN_NAMESPACE || variable->declarations.count > 1 ||
      variable->initialization != INITIALIZED_STATICALLY || variable->is_template ||
      !declaration.is_definition || declaration.name.path != module->unit->path || !statement.count ||
      declares_several(statement) || find_token(statement, "thread_local") ||
      find_token(statement, "volatile") || is_known_to_other_units(check, module, variable))
    return accesses;
  EACH (file, module->facts->files) {
    Tokens tokens =
        span_tokens(&check->scratch, check->sources, (Span){.path = file.path, .end = UINT32_MAX});
    EACH (token, tokens) {
      Span mention = span_of_token(file.path, token);
      if (!token_is(token, variable->name) || span_equal(mention, declaration.name))
        continue;
      uint32_t known = accesses.count;
      EACH_REF (access, module->facts->accesses)
        if (access->variable == variable && access->name.path == file.path &&
            access->name.begin == token.begin)
          PUSH(&check->scratch, accesses, access);
      if (known == accesses.count)
        return (Accesses){0};
    }
  }
  return accesses;
}

bool is_const_float_on_msvc(const Module *module, const Variable *variable) {
  return module->unit->host_compiler == HOST_MSVC && variable->is_const && !variable->is_constexpr &&
         variable->type->kind == TYPE_FLOAT;
}

Fix make_constexpr(Check *check, const Variable *variable) {
  Fix fix = {.title = arena_printf(check->arena, "Make '%s' constexpr", variable->name), .is_safe = true};
  Declaration declaration = variable->declarations.items[0];
  Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
  const Token *keyword = find_token(statement, "const");
  if (declares_several(statement))
    return fix;
  EACH (module, check->program->modules)
    if (module->unit->language == LANGUAGE_C && facts_file(module->facts, declaration.name.path))
      return fix;
  if (keyword && keyword->begin < declaration.name.begin && variable->declarations.count == 1 &&
      variable->has_initializer && variable->initialization == INITIALIZED_STATICALLY &&
      !find_token(statement, "extern"))
    fix_replace(check->arena, &fix, span_of_token(declaration.name.path, *keyword), "constexpr");
  return fix;
}
