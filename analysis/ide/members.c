#include "analysis/ide/members.h"

#include "base/strings.h"

#include <string.h>

static Entities vector_members(Arena *arena, const char *type) {
  static const char *const axes[] = {"x", "y", "z", "w"};
  Entities members = {0};
  size_t length = strcspn(type, "1234");
  const char *element = arena_strndup(arena, type, length);
  if (type[length] && !type[length + 1] &&
      is_word_in(element, "char uchar short ushort int uint long ulong longlong ulonglong float double dim"))
    for (int axis = 0; axis < type[length] - '0'; axis++)
      PUSH(arena, members,
           (Entity){.kind = ENTITY_FIELD,
                    .name = axes[axis],
                    .scope = "",
                    .detail = string_equal(element, "dim") ? "uint" : element});
  return members;
}

static bool is_plain_struct(const Facts *facts, Entities own, const char *name) {
  bool is_struct = false;
  EACH_REF (entity, own)
    is_struct |= entity->kind == ENTITY_STRUCT && !*entity->scope && string_equal(entity->name, name) &&
                 string_equal(entity->detail, "struct");
  EACH (type, facts->types)
    if (is_struct && type->span.path && string_equal(type->name, name)) {
      EACH_REF (member, type->members)
        if (!*member->name)
          return false;
      return type->members.count > 0;
    }
  return false;
}

/* `access` is the . or the -> after an object of that type. */
static Entities members_of(Arena *arena, const Facts *facts, Entities own, const char *type, Token access) {
  Strings words = strings_split(arena, type, " *&"), names = {0};
  EACH (word, words)
    if (!is_word_in(word, "const volatile struct __restrict __restrict__"))
      PUSH(arena, names, word);
  if (names.count != 1 || (strchr(type, '*') != NULL) != token_is(access, "->") ||
      strchr(type, '*') != strrchr(type, '*'))
    return (Entities){0};
  if (!is_plain_struct(facts, own, names.items[0]))
    return vector_members(arena, names.items[0]);
  Entities members = {0};
  EACH_REF (entity, own)
    if (string_equal(entity->scope, names.items[0]))
      PUSH(arena, members, *entity);
  return members;
}

/* NULL unless every variable of that name has one type, since scopes are not known here. */
static const char *type_of(Entities entities, Token name) {
  const char *type = NULL;
  EACH_REF (entity, entities)
    if (entity->kind <= ENTITY_FIELD && token_is(name, entity->name)) {
      if (type && !string_equal(type, entity->detail))
        return NULL;
      type = entity->detail;
    }
  return type;
}

static bool is_access(Token token) {
  return token_is(token, ".") || token_is(token, "->");
}

static Entities members_after(Arena *arena, const Facts *facts, const Completion *completion,
                              uint32_t access) {
  const Token *tokens = completion->around.before.items;
  if (access < 2 || !is_access(tokens[access]) || tokens[access - 1].kind != TOKEN_IDENTIFIER ||
      token_is(tokens[access - 2], "::"))
    return (Entities){0};
  Entities scope =
      is_access(tokens[access - 2]) ? members_after(arena, facts, completion, access - 2) : completion->own;
  const char *type = type_of(scope, tokens[access - 1]);
  return type ? members_of(arena, facts, completion->own, type, tokens[access]) : (Entities){0};
}

Entities known_members(Arena *arena, const Facts *facts, const Completion *completion) {
  enum { LONGEST_CHAIN = 64 };
  uint32_t count = completion->around.before.count, chain = 0;
  while (chain + 1 < count && chain < LONGEST_CHAIN &&
         is_access(completion->around.before.items[count - 1 - chain]))
    chain += 2;
  return facts && count && chain < LONGEST_CHAIN ? members_after(arena, facts, completion, count - 1)
                                                 : (Entities){0};
}
