#include "analysis/project/build/make/variables.h"

#include "analysis/project/build/make/text.h"
#include "base/strings.h"

/* What one assignment gave. */
typedef struct Piece {
  const char *text;
  Provenance from;
  bool is_expanded;
  const Trail *trail; /* of that expansion */
} Piece;

typedef struct {
  LIST(Piece) pieces;
  MakeStrength strength;
  bool is_simple, is_expanding;
} MakeVariable;

static MakeVariable *find_variable(const MakeScope *scope, const char *name) {
  MakeVariable *variable = NULL;
  for (; scope && !variable; scope = scope->outer)
    variable = map_get(&scope->variables, hash_string(name));
  return variable;
}

static MakeVariable *define(MakeState *state, MakeScope *scope, const char *name, MakeStrength strength) {
  MakeVariable *variable = NEW(state->arena, MakeVariable);
  variable->strength = strength;
  if (scope == &state->global && !map_get(&scope->variables, hash_string(name)))
    PUSH(state->arena, state->names, name);
  map_put(state->arena, &scope->variables, hash_string(name), variable);
  return variable;
}

void make_bind(MakeState *state, MakeScope *scope, const char *name, const char *value) {
  MakeVariable *variable = define(state, scope, name, SET_BY_FILE);
  variable->is_simple = true;
  PUSH(state->arena, variable->pieces, (Piece){.text = value, .is_expanded = true});
}

void make_undefine(MakeState *state, const char *name) {
  if (map_get(&state->global.variables, hash_string(name)))
    define(state, &state->global, name, SET_BY_DEFAULT);
}

static Piece expanded(MakeState *state, Piece piece) {
  if (piece.is_expanded)
    return piece;
  const Trail *outer = state->trail;
  state->trail = NULL;
  const char *text = make_expand(state, piece.text);
  piece = (Piece){text, piece.from, true, state->trail};
  state->trail = outer;
  return piece;
}

static bool is_defined(const MakeVariable *variable, const char *name) {
  return variable ? variable->pieces.count > 0 : environment_folder(name) != NULL;
}

void make_assign(MakeState *state, MakeScope *scope, const char *name, const char *sign, const char *value,
                 MakeStrength strength) {
  const MakeVariable *old = find_variable(scope, name);
  if ((old && old->strength > strength) || (*sign == '?' && is_defined(old, name)))
    return;
  bool appends = *sign == '+' && old, is_simple = appends ? old->is_simple : *sign == ':' || *sign == '!';
  Piece piece = {.text = value, .from = state->place};
  piece = is_simple ? expanded(state, piece) : piece;
  if (*sign == '!')
    piece.text = shell_output(make_shell(state), piece.text);
  MakeVariable *variable = map_get(&scope->variables, hash_string(name));
  if (!appends || variable != old) {
    variable = define(state, scope, name, strength);
    if (appends && reader_spend(state->reader, old->pieces.count * sizeof(Piece)))
      EACH (earlier, old->pieces)
        PUSH(state->arena, variable->pieces, earlier);
  }
  variable->is_simple = is_simple;
  variable->strength = strength;
  PUSH(state->arena, variable->pieces, piece);
}

static const char *raw_text(const MakeState *state, const char *name) {
  const MakeVariable *variable = find_variable(state->scope, name);
  Strings texts = {0};
  if (variable)
    EACH (piece, variable->pieces)
      if (*piece.text)
        PUSH(state->arena, texts, piece.text);
  return !variable && environment_folder(name) ? environment_folder(name)
                                               : strings_join(state->arena, texts, " ");
}

bool make_has_text(const MakeState *state, const char *name) {
  return *raw_text(state, name);
}

/* $(call) may recurse, and a plain reference may not. */
static const char *value_of(MakeState *state, MakeVariable *variable) {
  Buffer value = {0};
  for (uint32_t i = 0; i < variable->pieces.count && reader_spend(state->reader, 0); i++) {
    Piece piece = expanded(state, variable->pieces.items[i]);
    state->trail = trail_extend(state->arena, state->trail, piece.text, piece.from, piece.trail);
    if (reader_spend(state->reader, strlen(piece.text)))
      buffer_printf(&value, "%s%s", value.length ? " " : "", piece.text);
  }
  return buffer_finish(&value, state->arena);
}

const char *make_value(MakeState *state, const char *name) {
  MakeVariable *variable = find_variable(state->scope, name);
  if (!variable || variable->is_expanding)
    return is_untold(name) ? UNTOLD : environment_folder(name) ? environment_folder(name) : "";
  variable->is_expanding = true;
  const char *value = value_of(state, variable);
  variable->is_expanding = false;
  return value;
}

static const char *exported_value(const Shell *shell, const char *name) {
  MakeState *state = shell->owner;
  return state->exports_all || strings_contain(state->exported, name) ? make_value(state, name) : NULL;
}

Shell make_shell(MakeState *state) {
  return (Shell){.reader = state->reader,
                 .folder = state->folder,
                 .from = state->place,
                 .trail = state->trail,
                 .find_variable = exported_value,
                 .owner = state};
}

const char *make_find(const char *text, const char *signs) {
  int depth = 0;
  for (; *text && (depth || !strchr(signs, *text)); text++)
    depth += (*text == '(' || *text == '{') - (depth && (*text == ')' || *text == '}'));
  return text;
}

/* At most `most` of them: the last takes the rest. */
static Strings split_arguments(Arena *arena, const char *text, uint32_t most) {
  Strings arguments = {0};
  for (const char *comma; arguments.count + 1 < most && *(comma = make_find(text, ",")); text = comma + 1)
    PUSH(arena, arguments, arena_strndup(arena, text, (size_t)(comma - text)));
  PUSH(arena, arguments, text);
  while (most < UINT32_MAX && arguments.count < most)
    PUSH(arena, arguments, "");
  return arguments;
}

static const char *stripped(MakeState *state, const char *text) {
  return trimmed(state->arena, make_expand(state, text));
}

static const char *call_foreach(MakeState *state, Strings arguments) {
  const char *name = stripped(state, arguments.items[0]);
  Strings values = make_words(state->arena, make_expand(state, arguments.items[1]));
  MakeScope *outer = state->scope, scope = {.outer = outer};
  state->scope = &scope;
  EACH_REF (value, values) {
    make_bind(state, &scope, name, *value);
    *value = make_expand(state, arguments.items[2]);
  }
  state->scope = outer;
  return strings_join(state->arena, values, " ");
}

static const char *call_variable(MakeState *state, Strings arguments) {
  enum { HIDDEN_ARGUMENTS = 10 };
  MakeVariable *function = find_variable(state->scope, stripped(state, arguments.items[0]));
  MakeScope *outer = state->scope, scope = {.outer = outer};
  for (uint32_t i = 1; i < arguments.count || i < HIDDEN_ARGUMENTS; i++)
    make_bind(state, &scope, arena_printf(state->arena, "%u", i),
              i < arguments.count ? make_expand(state, arguments.items[i]) : "");
  state->scope = &scope;
  const char *value = function && reader_spend(state->reader, 4096) ? value_of(state, function) : "";
  state->scope = outer;
  return value;
}

static const char *call_logic(MakeState *state, const char *name, const char *text) {
  Strings arguments = split_arguments(state->arena, text, *name == 'i' ? 3 : UINT32_MAX);
  const char *value = stripped(state, arguments.items[0]);
  if (*name == 'i' && is_untold(value))
    reader_doubt(state->reader, arguments.items[2]);
  if (*name == 'i')
    return make_expand(state, arguments.items[*value ? 1 : 2]);
  for (uint32_t i = 1; i < arguments.count && !*value == (*name == 'o'); i++)
    value = stripped(state, arguments.items[i]);
  return value;
}

static const char *origin_of(MakeState *state, const char *name) {
  static const char *const origins[] = {"default", "environment", "file", "command line", "override"};
  const MakeVariable *variable = find_variable(state->scope, name);
  return !is_defined(variable, name) ? "undefined"
                                     : origins[variable ? variable->strength : SET_BY_ENVIRONMENT];
}

/* NULL if there is no function of that name. */
static const char *call_function(MakeState *state, const char *name, const char *text) {
  int arity = text_function_arity(name);
  if (arity) {
    Strings arguments = split_arguments(state->arena, text, (uint32_t)arity);
    EACH_REF (argument, arguments)
      *argument = make_expand(state, *argument);
    return text_function(state->reader, state->folder, name, arguments);
  }
  if (is_word_in(name, "if or and"))
    return call_logic(state, name, text);
  if (string_equal(name, "foreach"))
    return call_foreach(state, split_arguments(state->arena, text, 3));
  if (string_equal(name, "call"))
    return call_variable(state, split_arguments(state->arena, text, UINT32_MAX));
  if (string_equal(name, "shell"))
    return shell_output(make_shell(state), make_expand(state, text));
  if (is_word_in(name, "value origin"))
    return *name == 'v' ? raw_text(state, stripped(state, text)) : origin_of(state, stripped(state, text));
  if (string_equal(name, "eval"))
    state->evaluate(state, make_expand(state, text));
  return is_word_in(name, "eval info warning error")        ? ""
         : is_word_in(name, "file flavor let intcmp guile") ? UNTOLD
                                                            : NULL;
}

/* $(name), $(name:.cu=.o) and $(function arguments) */
static const char *expand_reference(MakeState *state, const char *inside) {
  Arena *arena = state->arena;
  size_t length = strcspn(inside, " \t\n");
  const char *value = !inside[length] ? NULL
                                      : call_function(state, arena_strndup(arena, inside, length),
                                                      inside + length + strspn(inside + length, " \t\n"));
  if (value)
    return value;
  inside = make_expand(state, inside);
  const char *colon = strchr(inside, ':'), *equals = colon ? strchr(colon, '=') : NULL;
  if (!equals)
    return make_value(state, inside);
  const char *from = arena_strndup(arena, colon + 1, (size_t)(equals - colon - 1));
  const char *prefix = strchr(from, '%') ? "" : "%";
  const char *arguments[] = {arena_printf(arena, "%s%s", prefix, from),
                             arena_printf(arena, "%s%s", prefix, equals + 1),
                             make_value(state, arena_strndup(arena, inside, (size_t)(colon - inside)))};
  return text_function(state->reader, state->folder, "patsubst",
                       (Strings){arguments, COUNT_OF(arguments), 0});
}

static const char *closing_bracket(const char *opener) {
  int depth = 0;
  const char *at = opener;
  while (*at && (depth += (*at == *opener) - (*at == (*opener == '(' ? ')' : '}'))))
    at++;
  return at;
}

const char *make_expand(MakeState *state, const char *text) {
  if (!strchr(text, '$'))
    return text;
  if (!reader_spend(state->reader, strlen(text)) || !reader_descend(state->reader))
    return UNTOLD;
  Buffer result = {0};
  for (const char *at = text; *at; at += *at != '\0') {
    bool is_marked = *at == '$' && at[1];
    at += is_marked;
    if (!is_marked || *at == '$') {
      buffer_putc(&result, *at);
      continue;
    }
    bool is_long = *at == '(' || *at == '{';
    const char *first = at + is_long, *end = is_long ? closing_bracket(at) : at + 1;
    const char *value = expand_reference(state, arena_strndup(state->arena, first, (size_t)(end - first)));
    if (reader_spend(state->reader, strlen(value)))
      buffer_puts(&result, value);
    at = is_long ? end : at;
  }
  reader_ascend(state->reader);
  return buffer_finish(&result, state->arena);
}
