#include "analysis/rules/uses.h"

#include "analysis/edits/syntax.h"
#include "base/strings.h"

bool is_certain(const Use *use, Reach reach) {
  return use->reach & reach && !use->access->is_dead && !use->access->is_uncertain;
}

bool is_first_on_line(Check *check, Span span, const char *name) {
  Hash line = hash_combine(POINTER_KEY(span.path), span_line(check->sources, span));
  return map_add(&check->scratch, &check->reported_lines,
                 hash_combine(hash_combine(line, POINTER_KEY(check->rule)), hash_string(name)));
}

void note_distant_use(Check *check, Finding *finding, const Access *access) {
  if (access->span.path && !span_contains(access->span, access->name))
    add_note(check, finding, access->span, "it happens here, through another name");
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
  int depth = 0;
  EACH (token, statement)
    if ((depth += bracket_step(token)) == 0 && token_is(token, ","))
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
