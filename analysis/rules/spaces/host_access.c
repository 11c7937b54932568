#include "analysis/edits/arguments.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/uses.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

#include <string.h>

static bool starts_statement(Check *check, const Function *function, Span span) {
  const Declaration *definition = definition_in(function->declarations);
  if (!definition || !span_contains(definition->value, span))
    return false;
  Tokens before = span_tokens(&check->scratch, check->sources,
                              (Span){.path = span.path, .begin = definition->value.begin, .end = span.begin});
  int parentheses = 0;
  EACH (token, before)
    parentheses += token_is(token, "(") - token_is(token, ")");
  return before.count && !parentheses &&
         (token_is(LAST(before), "else") || strchr(";{})", *LAST(before).text));
}

/* The type and the offset of `table[i]` or `params.dt`, as text. False for any other part. */
static bool describe_part(Check *check, const Access *access, const char **type, const char **offset) {
  const Type *whole = access->variable->type;
  Tokens tokens = span_tokens(&check->scratch, check->sources,
                              (Span){access->span.path, access->name.end, access->span.end, false});
  const Type *part = whole->kind == TYPE_ARRAY ? whole->element : NULL;
  EACH_REF (member, whole->members)
    if (tokens.count == 2 && token_is(tokens.items[1], member->name) && !member->bit_width)
      part = member->type;
  if (!part || !type_is_number(part) || strpbrk(part->name, ":(") || access->span.begin != access->name.begin)
    return false;
  *type = part->name;
  *offset = offset_text(check, (WrittenPart){access->variable, access->span, access->name,
                                             whole->kind == TYPE_ARRAY ? UNKNOWN : 1});
  return *offset && !string_equal(*offset, "1");
}

static Fix upload_instead(Check *check, const Access *access) {
  Arena *arena = check->arena;
  Fix fix = {.title = "Upload with cudaMemcpyToSymbol"};
  const Text *text = source_text(check->sources, access->span.path);
  Tokens rest = tokens_until(&check->scratch, text, access->span.end, ";,");
  if (access->effects != EFFECT_WRITE || access->span.in_macro || !access->function ||
      access->function->sides != SIDE_HOST || rest.count < 3 || !token_is(rest.items[0], "=") ||
      !token_is(LAST(rest), ";") || !span_contains(access->span, access->name) ||
      access->variable->is_template || !starts_statement(check, access->function, access->span))
    return fix;
  Span name = {.path = access->span.path, .begin = access->span.begin, .end = access->name.end};
  const char *symbol = span_text(arena, check->sources, name);
  const char *copy = arena_printf(arena, "new_%s", access->variable->name), *offset = "";
  bool is_number = type_is_number(access->variable->type);
  bool is_plain = is_number && !strchr(access->variable->qualified_name, ':');
  const char *type = is_plain ? access->variable->type_name : arena_printf(arena, "decltype(%s)", symbol);
  if (access->span.end != name.end && !describe_part(check, access, &type, &offset))
    return fix;
  fix_replace(arena, &fix, access->span, arena_printf(arena, "{ %s %s", type, copy));
  fix_insert(arena, &fix, access->span.path, LAST(rest).end,
             arena_printf(arena, " cudaMemcpyToSymbol(%s, &%s, sizeof %s%s%s); }", symbol, copy, copy,
                          *offset ? ", " : "", offset));
  return fix;
}

static bool may_be_told_its_side(const Access *access) {
  return access->handover.callee || (access->function && access->function->sides == SIDE_BOTH);
}

static void check_use(Check *check, const SymbolCopy *copy, const Use *use) {
  const Variable *symbol = copy->variable;
  const Variable *seen = use->access->variable;
  bool is_plain_on_host = seen->space != SPACE_HOST && !(seen->space_sides & SIDE_HOST);
  bool writes = use->effects & EFFECT_WRITE;
  bool is_folded = symbol->is_const && seen->has_initializer && !is_const_float_on_msvc(use->module, symbol);
  if (!(use->effects & (EFFECT_READ | EFFECT_WRITE)) || is_plain_on_host || is_folded ||
      (may_be_told_its_side(use->access) && !symbol->is_const &&
       !was_witnessed(check, copy, FAULT_WRONG_SIDE)) ||
      !is_first_on_line(check, use->access->name, symbol->name))
    return;
  Finding *finding = report(check, use->access->name, symbol->name,
                            writes ? "host code writes the %s variable '%s', which lives on the GPU, so "
                                     "kernels never see the value; use cudaMemcpyToSymbol"
                                   : "host code reads the %s variable '%s', which lives on the GPU, so it "
                                     "gets a placeholder and not the value; use "
                                     "cudaMemcpyFromSymbol, or keep a host copy",
                            space_keyword(symbol->space), symbol->name);
  note_distant_use(check, finding, use->access);
  add_note(check, finding, principal_span(symbol->declarations), "declared here");
  if (use->module->unit->language == LANGUAGE_CUDA)
    add_fix(check, finding, upload_instead(check, use->access));
}

/* __constant__ float gravity;  int main() { gravity = 9.8f; } */
static void check_host_access(Check *check) {
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    bool is_empty = symbol->type->kind == TYPE_STRUCT && !symbol->type->members.count;
    if (symbol->space != SPACE_MANAGED && symbol->placement == PLACED_IN_NAMESPACE && !symbol->is_invalid &&
        !is_empty)
      EACH_REF (use, copy->uses)
        if (is_certain(use, REACHED_ON_HOST))
          check_use(check, copy, use);
  }
}

const Rule rule_host_access = {
    .name = "host-access",
    .severity = SEVERITY_ERROR,
    .check = check_host_access,
    .yields_to = "symbol-address not-a-symbol symbol-as-pointer",
    .summary = "Host code reads or writes a device variable directly.",
    .details = "On the host the name stands for a placeholder that the runtime knows the symbol by. Writing "
               "it changes nothing on the GPU, "
               "and reading it does not give the GPU's value. `cudaMalloc(&symbol, n)` is such a write. With "
               "an MSVC host, a `__device__ const` "
               "floating value counts too.\n\nIt is silent for `__managed__` variables, `sizeof` and "
               "`decltype`, `__CUDA_ARCH__` branches, "
               "device lambdas, and values that fold to a constant.",
    .faulty = "__constant__ float gravity;\nvoid set(float g) { gravity = g; }\n",
    .mended =
        "__constant__ float gravity;\nvoid set(float g) { cudaMemcpyToSymbol(gravity, &g, sizeof g); }\n",
    .fix = "An assignment to the variable, a member or an element becomes `cudaMemcpyToSymbol`. It is "
           "unsafe, since kernels "
           "start to see the value.",
};
