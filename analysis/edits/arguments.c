#include "analysis/edits/arguments.h"

#include "analysis/edits/syntax.h"
#include "base/strings.h"

#include <inttypes.h>

WrittenCall written_call(Check *check, const Transfer *transfer) {
  Span name = transfer->site.name;
  Spans written = arguments_after(&check->scratch, check->sources, name.path, name.end);
  WrittenCall call = {transfer->destination.span, transfer->source.span, transfer->count.span,
                      transfer->offset.span, transfer->direction.span};
  Span *parts[] = {&call.destination, &call.source, &call.count, &call.offset, &call.direction};
  uint32_t next = 0;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (!parts[i]->path)
      continue;
    while (next < written.count && !span_touches(written.items[next], parts[i]->path, parts[i]->begin))
      next++;
    if (next == written.count || transfer->site.inner)
      return (WrittenCall){0};
    *parts[i] = written.items[next++];
  }
  return call;
}

const char *as_factor(Arena *arena, const char *expression) {
  const char *at = expression;
  while (is_identifier_byte(*at))
    at++;
  return *at ? arena_printf(arena, "(%s)", expression) : expression;
}

const char *operand_name(Check *check, const TransferOperand *operand) {
  return span_contains(operand->span, operand->mention)
             ? span_text(check->arena, check->sources, operand->mention)
             : operand->variable->qualified_name;
}

const char *offset_text(Check *check, const TransferOperand *operand) {
  Arena *arena = check->arena;
  Span rest = operand->core;
  if (operand->offset == 0)
    return "";
  bool starts_with_name = rest.path == operand->mention.path && rest.begin == operand->mention.begin;
  rest.begin = operand->mention.end;
  Tokens tokens = starts_with_name ? span_tokens(&check->scratch, check->sources, rest) : (Tokens){0};
  const char *name = operand_name(check, operand);
  if (tokens.count > 1 && token_is(tokens.items[0], ".") && operand->offset != UNKNOWN &&
      !strchr(operand->variable->type_name, ',')) {
    rest.begin = tokens.items[1].begin;
    return arena_printf(arena, "offsetof(%s, %s)", operand->variable->type->name,
                        span_text(arena, check->sources, rest));
  }
  bool is_subscript =
      tokens.count > 2 && token_is(tokens.items[0], "[") &&
      tokens_until(&check->scratch, source_text(check->sources, rest.path), tokens.items[0].end, "").count ==
          tokens.count - 1;
  if (is_subscript || (tokens.count > 1 && token_is(tokens.items[0], "+"))) {
    rest.begin = tokens.items[1].begin;
    rest.end = tokens.items[tokens.count - 1 - is_subscript].end;
    return arena_printf(arena, "%s * sizeof %s[0]", as_factor(arena, span_text(arena, check->sources, rest)),
                        name);
  }
  return operand->offset == UNKNOWN ? NULL : arena_printf(arena, "%" PRId64, operand->offset);
}
