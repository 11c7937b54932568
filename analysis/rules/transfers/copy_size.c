#include "analysis/edits/arguments.h"
#include "analysis/edits/syntax.h"
#include "analysis/rules/copies.h"
#include "analysis/source/wording.h"

/* Whether the count is made of the names that the symbol's own bounds are. */
static bool repeats_bound(Check *check, const Variable *symbol, Span count) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, count);
  Map bounds = {0};
  EACH (declaration, symbol->declarations) {
    Span rest = {.path = declaration.name.path,
                 .begin = declaration.name.end,
                 .end = declaration.value.path ? declaration.value.begin : declaration.extent.end};
    Tokens words = span_tokens(&check->scratch, check->sources, rest);
    EACH (word, words)
      map_add(&check->scratch, &bounds, token_hash(word));
  }
  int names = 0;
  EACH (token, tokens) {
    if (token.kind == TOKEN_IDENTIFIER && (!map_get(&bounds, token_hash(token)) || token_is(token, "sizeof")))
      return false;
    names += token.kind == TOKEN_IDENTIFIER;
  }
  return names > 0;
}

static bool counts_elements(Check *check, const Transfer *transfer, const Variable *symbol) {
  const Type *element = type_innermost(symbol->type), *data = transfer_data(transfer)->type;
  if (symbol->type->kind != TYPE_ARRAY || element->size <= 1 || (data && type_innermost(data)->size == 1))
    return false;
  return transfer->count.form == FORM_CONTAINER_SIZE ||
         (transfer->count.value == symbol->type->size / element->size &&
          repeats_bound(check, symbol, transfer->count.source));
}

/* sizeof(float *), where the data is floats. */
static bool measures_pointer_type(Check *check, const Transfer *transfer) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, transfer->count.source);
  const Type *data = transfer_data(transfer)->type;
  return data &&
         (data->kind == TYPE_FLOAT || (data->kind == TYPE_STRUCT && data->size > transfer->count.value)) &&
         tokens.count == 5 && token_is(tokens.items[0], "sizeof") && token_is(tokens.items[2], data->name) &&
         token_is(tokens.items[3], "*");
}

/* cudaMemcpyToSymbol(taps, host, TAPS);  cudaMemcpyToSymbol(matrix, m, sizeof(m)); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  const Variable *symbol = copied_symbol(module, transfer);
  if (!symbol || symbol->type->size == UNKNOWN)
    return NULL;
  Span count = written_call(check, transfer).count;
  const Type *data = transfer_data(transfer)->type;
  Finding *finding = NULL;
  Fix fix = {.title = "Use the size in bytes"};
  if (counts_elements(check, transfer, symbol)) {
    finding =
        report(check, transfer->site.span, symbol->name,
               "the count is a number of elements, but %s wants bytes, so only a part of '%s' is copied; "
               "multiply it by the %s of an element",
               transfer->callee, symbol->name, bytes_text(check->arena, type_innermost(symbol->type)->size));
    const char *written = span_text(check->arena, check->sources, count);
    const Type *element =
        transfer->count.form == FORM_CONTAINER_SIZE && data ? data : type_innermost(symbol->type);
    fix_replace(
        check->arena, &fix, count,
        arena_printf(check->arena, "%s * sizeof(%s)",
                     transfer->count.form == FORM_CONTAINER_SIZE ? written : as_factor(check->arena, written),
                     element->name));
  } else if ((transfer->count.form == FORM_POINTER_SIZE || measures_pointer_type(check, transfer)) &&
             type_innermost(symbol->type)->kind != TYPE_POINTER &&
             symbol->type->size > transfer->count.value) {
    finding = report(check, transfer->site.span, symbol->name,
                     "the count is the size of a pointer, not of the data behind it, so only %s of '%s' are "
                     "copied; use the data's size",
                     bytes_text(check->arena, transfer->count.value), symbol->name);
    if (transfer->offset.value <= 0)
      fix_replace(check->arena, &fix, count,
                  arena_printf(check->arena, "sizeof(%s)", operand_name(check, transfer_symbol(transfer))));
  } else if (transfer->count.form == FORM_HANDLE_SIZE && data) {
    finding =
        report(check, transfer->site.span, symbol->name,
               "the count is the size of the container itself, always %s, not of the data that it holds; "
               "use its size() times the size of an element",
               bytes_text(check->arena, transfer->count.value));
    Span container = transfer_data(transfer)->source;
    if (!container.in_macro)
      fix_replace(check->arena, &fix, count,
                  arena_printf(check->arena, "%s.size() * sizeof(%s)",
                               span_text(check->arena, check->sources, container), data->name));
  } else {
    return NULL;
  }
  add_note(check, finding, principal_span(symbol->declarations), "'%s' holds %s", symbol->name,
           bytes_text(check->arena, symbol->type->size));
  add_fix(check, finding, fix);
  return finding;
}

static void check_copy_size(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_copy_size = {
    .name = "copy-size",
    .severity = SEVERITY_WARNING,
    .check = check_copy_size,
    .yields_to = "copy-overflow copy-direction",
    .summary = "A copy's count is a number of elements, or the size of a pointer or a vector, where bytes of "
               "data are wanted.",
    .details = "The call succeeds and copies only the first few bytes. The rule knows an element count by "
               "the macro or constant of the "
               "symbol's own bound, or by a container's `size()`.\n\nIt is silent for partial uploads, byte "
               "tables, literal counts and pointer symbols.",
    .faulty = "__constant__ float taps[TAPS];\ncudaMemcpyToSymbol(taps, host, TAPS);\n",
    .mended = "__constant__ float taps[TAPS];\ncudaMemcpyToSymbol(taps, host, TAPS * sizeof(float));\n",
    .fix = "It writes the size in bytes. It is unsafe, since the host's buffer may be smaller.",
};
