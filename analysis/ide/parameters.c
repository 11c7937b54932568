#include "analysis/ide/parameters.h"

#include "base/strings.h"

Spans parts_between(Arena *arena, const char *label, const char *opener) {
  Spans parts = {0};
  const char *start = opener + (*opener == '<' ? strspn(opener, "<") : 1);
  int depth = 0;
  for (const char *at = start; *at && depth >= 0; at++) {
    /* A default value may compare or shift, and clang puts spaces around that. */
    size_t signs = at[-1] == ' ' ? strspn(at, "<>=") : 0;
    if (signs && at[signs] == ' ' && !(depth && *at == '>' && at[-2] == '>')) {
      at += signs;
      continue;
    }
    depth += (strchr("(<[{", *at) != NULL) - (strchr(")>]}", *at) != NULL);
    if (((!depth && *at == ',') || depth < 0) && at > start) {
      PUSH(arena, parts, (Span){.begin = (uint32_t)(start - label), .end = (uint32_t)(at - label)});
      start = at + 1 + (at[1] == ' ');
    }
  }
  return parts;
}

const char *parameter_list(const char *label, const char *name) {
  size_t length = strlen(name);
  for (const char *at = label; length && (at = strstr(at, name)); at++)
    if (at[length] == '(' || (at[length] == '<' && strstr(at, ">(")))
      return at[length] == '(' ? at + length : strstr(at, ">(") + 1;
  return strchr(label, '(');
}

static Strings parts_of(Arena *arena, const char *label, const char *opener) {
  Spans spans = opener ? parts_between(arena, label, opener) : (Spans){0};
  Strings parts = {0};
  EACH (span, spans)
    PUSH(arena, parts, arena_strndup(arena, label + span.begin, span.end - span.begin));
  return parts;
}

Strings parameters_of(Arena *arena, const Entity *function) {
  return parts_of(arena, function->detail, parameter_list(function->detail, function->name));
}

Strings template_parameters_of(Arena *arena, const Entity *entity) {
  const char *list =
      entity->template_parameters ? arena_printf(arena, "(%s)", entity->template_parameters) : NULL;
  return parts_of(arena, list, list);
}

const char *parameter_name(Arena *arena, const Entity *function, uint32_t place) {
  const char *name = function->parameter_names ? function->parameter_names : "";
  for (; place && *name; place--)
    name += strcspn(name, ",") + (strchr(name, ',') != NULL);
  name += strspn(name, "_");
  return arena_strndup(arena, name, strcspn(name, ","));
}
