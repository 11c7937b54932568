#include "analysis/ide/hover.h"

#include "analysis/ide/kernel.h"
#include "analysis/ide/summary.h"
#include "analysis/ide/vocabulary.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

#include "analysis/ide/deduced.h"
#include "analysis/ide/expansion.h"
#include "analysis/ide/flow_notes.h"
#include "analysis/ide/origin.h"
#include <inttypes.h>
#include <string.h>

enum { TABLE_ROWS = 40, NAMES_SHOWN = 4, MACRO_BYTES = 600 };

static const char *function_declaration(Arena *arena, const Entity *entity) {
  static const char *const specifiers[] = {"", "__host__ ", "__device__ ", "__host__ __device__ "};
  return arena_printf(arena, "%s%s",
                      entity->kind == ENTITY_KERNEL ? "__global__ " : specifiers[entity->sides],
                      entity->detail);
}

static const char *plain_declaration(Arena *arena, const Entity *entity) {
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
  case ENTITY_TEMPLATE_PARAMETER:
    return entity->detail;
  default:
    return arena_printf(arena, "%s%s%s", space_keyword(entity->space), entity->space == SPACE_HOST ? "" : " ",
                        declarator_text(arena, *entity->detail ? entity->detail : "auto", name));
  }
}

const char *entity_declaration(Arena *arena, const Entity *entity) {
  const char *text = plain_declaration(arena, entity);
  if (entity->value)
    text = arena_printf(arena, "%s = %s", text, entity->value);
  return entity->template_parameters
             ? arena_printf(arena, "template <%s>\n%s", entity->template_parameters, text)
             : text;
}

const char *entity_detail(Arena *arena, const Entity *entity) {
  return strings_join(arena, strings_split(arena, entity_declaration(arena, entity), "\n"), " ");
}

static void describe_macro(Arena *arena, const Analysis *analysis, Mention mention, Hover *hover) {
  Macro macro = macro_at(arena, analysis->sources, mention.entity->declaration);
  const char *expansion = mention.roles & ROLE_DECLARATION && macro.takes_arguments
                              ? NULL
                              : macro_expansion(arena, analysis, mention);
  hover->declaration = arena_printf(arena, "#define %.*s%s", MACRO_BYTES, macro.text,
                                    strlen(macro.text) > MACRO_BYTES ? " …" : "");
  if (expansion && !ends_with(macro.text, expansion))
    hover->declaration = arena_printf(arena, "%s\n\n// expands to\n%s", hover->declaration, expansion);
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
  if (kernel.is_one_of_several)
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

static Hover hover_of(const char *declaration) {
  return (Hover){declaration, "", "", "", "", false, {0}};
}

static Hover hover_on(Arena *arena, const Analysis *analysis, Mention mention) {
  const Entity *entity = mention.entity;
  Hover hover = hover_of(entity_declaration(arena, entity));
  if (entity->is_library && keyword_meaning(entity->name))
    return (Hover){entity->name, "", "", "", keyword_meaning(entity->name), true, {0}};
  if (entity->kind == ENTITY_KEYWORD && mention.instance)
    return hover_of(arena_printf(arena, "%s = %s", entity->name, mention.instance));
  hover.comment =
      documentation_text(arena, entity_documentation(arena, analysis->project, analysis->sources, entity));
  if (!*hover.comment && mention.roles & ROLE_DEFINITION && entity_is_function(entity))
    hover.comment = documentation_text(arena, documentation_of(arena, analysis->sources, mention.span));
  if (entity->resolved_type && entity->kind != ENTITY_ENUMERATOR)
    hover.declaration = arena_printf(arena, "%s // that is, %s", hover.declaration, entity->resolved_type);
  if (mention.instance)
    hover.declaration = arena_printf(arena, "%s\n\n// here\n%s", hover.declaration, mention.instance);
  NamedLayout layout = layout_named_by(arena, analysis, mention);
  const Variable *variable = entity->space == SPACE_SHARED ? variable_named_by(mention) : NULL;
  if (layout.layouts.count) {
    describe_layout(arena, analysis, mention, layout, &hover);
  } else if (entity->kind == ENTITY_KERNEL) {
    describe_kernel(arena, analysis, mention, &hover);
  } else if (entity->kind == ENTITY_MACRO && entity->declaration.path) {
    describe_macro(arena, analysis, mention, &hover);
  } else if (variable) {
    hover.is_about_cuda = true;
    hover.facts = variable->type->size == UNKNOWN
                      ? "its size is given at the launch"
                      : arena_printf(arena, "%s in each block", bytes_text(arena, variable->type->size));
  } else if (entity_is_function(entity) && *entity->scope) {
    hover.facts = arena_printf(arena, "in %s", entity->scope);
  }
  hover.flow = flow_notes(arena, analysis, mention);
  hover.is_about_cuda |= hover.flow.count > 0;
  return hover;
}

Hover hover_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset, Span *word) {
  Mention mention = mention_or_guess_at(arena, analysis, path, offset);
  *word = mention.span;
  if (mention.entity)
    return hover_on(arena, analysis, mention);
  *word = launch_shape_at(arena, analysis, path, offset);
  if (word->path)
    return (Hover){span_text(arena, analysis->sources, *word),           "", "", "", "", true,
                   flow_notes(arena, analysis, (Mention){.span = *word})};
  mention = deduced_at(arena, analysis, path, offset);
  *word = mention.span;
  return hover_of(mention.entity ? deduced_type(arena, mention.entity) : NULL);
}
