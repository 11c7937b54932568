#include "analysis/ide/hover.h"

#include "analysis/ide/kernel.h"
#include "analysis/ide/summary.h"
#include "analysis/ide/vocabulary.h"
#include "analysis/source/comments.h"
#include "analysis/source/lexer.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>
#include <string.h>

enum { TABLE_ROWS = 40, NAMES_SHOWN = 4, MACRO_BYTES = 600 };

static const char *function_declaration(Arena *arena, const Entity *entity) {
  static const char *const specifiers[] = {"", "__host__ ", "__device__ ", "__host__ __device__ "};
  const char *rest = strchr(entity->detail, '\n') ? strchr(entity->detail, '\n') + 1 : entity->detail;
  return arena_printf(arena, "%.*s%s%s", (int)(rest - entity->detail), entity->detail,
                      entity->kind == ENTITY_KERNEL ? "__global__ " : specifiers[entity->sides], rest);
}

const char *entity_declaration(Arena *arena, const Entity *entity) {
  const char *name = entity_qualified_name(arena, entity);
  if (entity_is_function(entity))
    return function_declaration(arena, entity);
  switch (entity->kind) {
  case ENTITY_STRUCT:
    return arena_printf(arena, "%s %s", entity->detail, name);
  case ENTITY_ENUM:
    return arena_printf(arena, "enum %s", name);
  case ENTITY_NAMESPACE:
    return arena_printf(arena, "namespace %s", name);
  case ENTITY_ENUMERATOR:
    return arena_printf(arena, "%s = %s", name, entity->detail);
  case ENTITY_TYPEDEF:
    return arena_printf(arena, "using %s = %s", name, entity->detail);
  case ENTITY_MACRO:
    return arena_printf(arena, "#define %s", name);
  case ENTITY_FILE:
    return entity->declaration.path;
  case ENTITY_KEYWORD:
    return name;
  default:
    return arena_printf(arena, "%s%s%s", space_keyword(entity->space), entity->space == SPACE_HOST ? "" : " ",
                        declarator_text(arena,
                                        *entity->detail                             ? entity->detail
                                        : entity->kind == ENTITY_TEMPLATE_PARAMETER ? "class"
                                                                                    : "auto",
                                        name));
  }
}

const char *entity_detail(Arena *arena, const Entity *entity) {
  return strings_join(arena, strings_split(arena, entity_declaration(arena, entity), "\n"), " ");
}

static const char *macro_definition(Arena *arena, Sources *sources, Span name) {
  const Text *text = source_text(sources, name.path);
  Lexer lexer = lexer_start(text->bytes, name.begin < text->length ? name.begin : text->length, text->length);
  uint32_t end = lexer_next_code(&lexer).end;
  for (Token token; end - name.begin < MACRO_BYTES && (token = lexer_next_code(&lexer)).kind != TOKEN_END &&
                    !token.starts_line;)
    end = token.end;
  return arena_printf(arena, "#define %s%s", text_slice(arena, text, name.begin, end),
                      end - name.begin < MACRO_BYTES ? "" : " …");
}

static void describe_layout(Arena *arena, const Analysis *analysis, Mention mention, NamedLayout layout,
                            Hover *hover) {
  const Entity *entity = mention.entity;
  const Type *type = type_innermost(layout.layouts.items[0].type);
  hover->is_about_cuda = layout.copy || type->span.path;
  hover->facts = layout_size_text(arena, layout.layouts);
  if (type->members.count)
    hover->table = layout_table(
        arena, layout.layouts,
        (TableOptions){TABLE_ROWS, entity->kind == ENTITY_FIELD ? entity->declaration : (Span){0}});
  EACH (member, type->members)
    if (entity->kind == ENTITY_FIELD && span_equal(member.span, entity->declaration) &&
        member.bit_offset != UNKNOWN)
      hover->facts = arena_printf(arena, "offset %" PRId64 " in %s, which has %s", member.bit_offset / 8,
                                  type->name, hover->facts);
  if (entity->kind == ENTITY_STRUCT && strchr(type->name, '<'))
    hover->facts = arena_printf(arena, "%s: %s", type->name, hover->facts);
  if (!layout.copy)
    return;
  SymbolSummary summary = symbol_summary(arena, layout.program, layout.copy);
  hover->declaration = summary.declaration;
  hover->usage = usage_text(arena, analysis, &summary);
  if (layout.copy->variable->space == SPACE_CONSTANT)
    hover->facts =
        arena_printf(arena, "%s · %s", hover->facts,
                     bank_text(arena, analysis->project->root, layout.program, layout.copy->module));
}

static void describe_kernel(Arena *arena, const Analysis *analysis, Mention mention, Hover *hover) {
  KernelSummary kernel = kernel_summary(arena, analysis, mention);
  Spans launches = kernel_launches(arena, analysis, mention);
  Strings facts = {0}, usage = {0}, places = {0};
  hover->is_about_cuda = true;
  if (kernel.parameters.rows.count) {
    PUSH(arena, facts,
         arena_printf(arena, "%s of parameters", bytes_text(arena, kernel.parameters.type->size)));
    hover->table =
        layout_table(arena, (Layouts){&kernel.parameters, 1, 1}, (TableOptions){.row_limit = TABLE_ROWS});
  }
  if (kernel.function)
    PUSH(arena, facts,
         arena_printf(arena, "%s static shared memory%s",
                      kernel.shared_bytes
                          ? arena_printf(arena, "%s of", bytes_text(arena, kernel.shared_bytes))
                          : "no",
                      kernel.has_dynamic_shared ? ", and dynamic" : ""));
  if (kernel.function && kernel.function->is_instantiation)
    PUSH(arena, facts, "in its first instance");
  if (kernel.constants.count)
    PUSH(arena, usage,
         arena_printf(arena, "Reads %s from constant memory",
                      some_of(arena, kernel.constants, 2 * NAMES_SHOWN)));
  EACH (launch, launches)
    PUSH(arena, places,
         places.count <= NAMES_SHOWN ? span_label(arena, analysis->sources, analysis->project->root, launch)
                                     : "");
  PUSH(arena, usage,
       places.count  ? arena_printf(arena, "%caunched at %s", usage.count ? 'l' : 'L',
                                    some_of(arena, places, NAMES_SHOWN))
       : usage.count ? "no launch found"
                     : "No launch found");
  hover->facts = strings_join(arena, facts, " · ");
  hover->usage = strings_join(arena, usage, " · ");
}

Hover hover_on(Arena *arena, const Analysis *analysis, Mention mention) {
  const Entity *entity = mention.entity;
  Hover hover = {entity_declaration(arena, entity), "", "", "", "", false};
  if (entity->is_library && keyword_meaning(entity->name))
    return (Hover){entity->name, "", "", "", keyword_meaning(entity->name), true};
  if (entity->declaration.path && entity->kind != ENTITY_FILE && entity->kind != ENTITY_PARAMETER &&
      entity->kind != ENTITY_TEMPLATE_PARAMETER)
    hover.comment = doc_comment(arena, analysis->sources, entity->declaration);
  if (!*hover.comment && mention.roles & ROLE_DEFINITION && entity_is_function(entity))
    hover.comment = doc_comment(arena, analysis->sources, mention.span);
  NamedLayout layout = layout_named_by(arena, analysis, mention);
  const Variable *variable = entity->space == SPACE_SHARED ? variable_named_by(mention) : NULL;
  if (layout.layouts.count) {
    describe_layout(arena, analysis, mention, layout, &hover);
  } else if (entity->kind == ENTITY_KERNEL) {
    describe_kernel(arena, analysis, mention, &hover);
  } else if (entity->kind == ENTITY_MACRO && entity->declaration.path) {
    hover.declaration = macro_definition(arena, analysis->sources, entity->declaration);
  } else if (variable) {
    hover.is_about_cuda = true;
    hover.facts = variable->type->size == UNKNOWN
                      ? "its size is given at the launch"
                      : arena_printf(arena, "%s in each block", bytes_text(arena, variable->type->size));
  } else if (entity_is_function(entity) && *entity->scope) {
    hover.facts = arena_printf(arena, "in %s", entity->scope);
  }
  return hover;
}
