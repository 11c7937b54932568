#include "analysis/ide/origin.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

/* Those that declare what nvcc has built in. */
static const char *const builtin_headers =
    "device_launch_parameters.h crt/host_defines.h crt/device_functions.h crt/math_functions.h "
    "crt/common_functions.h device_atomic_functions.h crt/device_double_functions.h sm_20_intrinsics.h "
    "sm_30_intrinsics.h sm_32_intrinsics.h sm_61_intrinsics.h sm_20_atomic_functions.h "
    "sm_32_atomic_functions.h "
    "sm_60_atomic_functions.h crt/sm_70_rt.h crt/sm_80_rt.h crt/sm_90_rt.h crt/sm_100_rt.h "
    "texture_indirect_functions.h surface_indirect_functions.h";

static bool is_stand_in(Path path) {
  return starts_with(path_name(path), "__clang_cuda") || strstr(path, "/cuda_wrappers/") ||
         strstr(path, "/include/prelude/");
}

/* Of a line that holds the name at `at`: 0 if it does not declare it, and 2 if the first parameter fits too.
 */
static int declares(Arena *arena, const Text *text, uint32_t at, const Entity *entity) {
  uint32_t line = text_line_of(text, at), end = at + (uint32_t)strlen(entity->name);
  Tokens before = lex_code(arena, text->bytes, text_line_start(text, line), at);
  if (!before.count || is_identifier_byte(text->bytes[at - 1]) || is_identifier_byte(text->bytes[end]))
    return 0;
  if (entity->kind == ENTITY_MACRO)
    return token_is(LAST(before), "define");
  if (before.items[0].kind != TOKEN_IDENTIFIER || find_token(before, "return") || find_token(before, "=") ||
      find_token(before, "(") || (entity_is_function(entity) && text->bytes[end] != '('))
    return 0;
  const char *parameters = strchr(entity->detail, '(');
  Tokens wanted =
      parameters ? lex_code(arena, parameters, 0, (uint32_t)strcspn(parameters, ",)")) : (Tokens){0};
  Tokens found = lex_code(arena, text->bytes, end, end + (uint32_t)strcspn(text->bytes + end, ",)"));
  for (uint32_t i = 0; i + 1 < wanted.count; i++)
    if (i >= found.count || token_hash(found.items[i]) != token_hash(wanted.items[i]))
      return 1;
  return 2;
}

Span entity_origin(Arena *arena, const Project *project, Sources *sources, const Entity *entity) {
  Path path = entity->declaration.path;
  /* clang declares some built-ins at their first use. */
  bool is_implicit = entity->kind == ENTITY_FUNCTION && path && project_contains(project, path) &&
                     starts_with(entity->name, "__");
  if (!entity->is_library || entity->kind == ENTITY_FILE || !path || !project->toolkit.include ||
      !(is_stand_in(path) || is_implicit))
    return entity->declaration;
  Strings headers = strings_split(arena, builtin_headers, " ");
  Span best = is_stand_in(path) ? (Span){0} : entity->declaration;
  int best_fit = 0;
  EACH (header, headers) {
    path = sources->resolve(sources, path_intern(path_join(arena, project->toolkit.include, header)));
    const Text *text = source_text(sources, path);
    for (const char *at = text->bytes; (at = strstr(at, entity->name)); at++) {
      uint32_t begin = (uint32_t)(at - text->bytes);
      int fit = 2 * declares(arena, text, begin, entity);
      fit += fit &&
             *documentation_of(arena, sources, (Span){.path = path, .begin = begin, .end = begin}).summary;
      if (fit > best_fit) {
        best = (Span){.path = path, .begin = begin, .end = begin + (uint32_t)strlen(entity->name)};
        best_fit = fit;
      }
    }
    if (best_fit >= 4)
      break;
  }
  return best;
}

Documentation entity_documentation(Arena *arena, const Project *project, Sources *sources,
                                   const Entity *entity) {
  Documentation documentation = {"", "", {0}};
  if (entity->kind == ENTITY_FILE || entity->kind == ENTITY_PARAMETER ||
      entity->kind == ENTITY_TEMPLATE_PARAMETER || entity->kind == ENTITY_NAMESPACE ||
      !entity->declaration.path)
    return documentation;
  Span origin = entity_origin(arena, project, sources, entity);
  if (origin.path)
    documentation = documentation_of(arena, sources, origin);
  /* The prelude explains what the toolkit does not. */
  return !*documentation.summary && starts_with(path_name(entity->declaration.path), "cudalens_")
             ? documentation_of(arena, sources, entity->declaration)
             : documentation;
}
