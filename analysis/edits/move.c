#include "analysis/edits/move.h"

#include "analysis/edits/apply.h"
#include "analysis/edits/home.h"
#include "analysis/edits/rdc.h"
#include "analysis/findings/syntax.h"
#include "base/strings.h"

#include <inttypes.h>

void fix_add_specifier(Check *check, Fix *fix, Declaration declaration, const char *keyword) {
  Span lead = {.path = declaration.name.path,
               .begin = statement_start(check->sources, declaration),
               .end = declaration.name.end};
  Tokens tokens = span_tokens(&check->scratch, check->sources, lead);
  const Token *first = tokens.items, *end = tokens.items + tokens.count;
  while (first && end - first > 3 && token_is(first[0], "template") && token_is(first[2], ">"))
    first += 3;
  if (first && end - first > 2 && token_is(first[0], "extern") && first[1].kind == TOKEN_STRING)
    first += 2;
  lead.in_macro = declaration.name.in_macro || !first || declaration.extent.path != lead.path;
  lead.begin = lead.end = first ? first->begin : 0;
  fix_replace(check->arena, fix, lead, arena_printf(check->arena, "%s ", keyword));
}

/* The text of `span` once `edits` are made in it. */
static const char *edited(Check *check, const Fix *edits, Span span) {
  const Text *text = source_text(check->sources, span.path);
  Bytes whole = fix_apply(&check->scratch, edits, span.path, text);
  return arena_strndup(check->arena, whole.bytes + span.begin,
                       whole.length - span.begin - (text->length - span.end));
}

static Span statement_span(Path path, Tokens statement) {
  return (Span){.path = path, .begin = statement.items[0].begin, .end = LAST(statement).end};
}

static Span with_next_space(Path path, const Token *token) {
  return (Span){.path = path, .begin = token->begin, .end = token[1].begin};
}

/* Writes out an implied bound, and takes off the initializer. */
static void reduce_to_declarator(Check *check, Fix *fix, const Variable *variable, Tokens statement) {
  Declaration declaration = *definition_in(variable->declarations);
  Path path = declaration.name.path;
  const Token *token = statement.items, *end = &LAST(statement);
  while (token < end && token->begin != declaration.name.begin)
    token++;
  if (end - token > 2 && token_is(token[1], "[") && token_is(token[2], "]") &&
      variable->type->kind == TYPE_ARRAY)
    fix_insert(check->arena, fix, path, token[2].begin,
               arena_printf(check->arena, "%" PRId64, variable->type->count));
  if (!declaration.value.path)
    return;
  while (token < end && token[1].begin < declaration.value.begin && !token_is(token[1], "="))
    token++;
  token -= token_is(*token, "(");
  Tokens value = tokens_until(&check->scratch, source_text(check->sources, path), token->end, ",;");
  fix_replace(check->arena, fix,
              (Span){path, token->end, value.count ? LAST(value).begin : token->end, !value.count}, "");
}

/* The braces of an unnamed namespace right around `offset`. False if there is none. */
static bool find_unnamed_namespace(Check *check, Path path, uint32_t offset, Span *opening, Span *closing) {
  Tokens before = span_tokens(&check->scratch, check->sources, (Span){.path = path, .end = offset});
  int depth = 0;
  uint32_t i = before.count;
  while (i > 1 && depth <= 0)
    depth += bracket_step(before.items[--i]);
  Tokens rest = tokens_until(&check->scratch, source_text(check->sources, path), offset, "");
  if (depth <= 0 || !token_is(before.items[i - 1], "namespace") || !rest.count)
    return false;
  *opening = (Span){.path = path, .begin = before.items[i - 1].begin, .end = before.items[i].end};
  *closing = span_of_token(path, LAST(rest));
  return true;
}

static Span with_its_line(const Text *text, Span span) {
  uint32_t line = text_line_of(text, span.begin);
  const char *after = text->bytes + span.end + strspn(text->bytes + span.end, " \t");
  bool is_alone = span.begin == text_line_start(text, line) &&
                  (strchr("\r\n", *after) || starts_with(after, "// namespace"));
  span.end = is_alone ? text_line_start(text, line + 1) : span.end;
  return span;
}

static void leave_unnamed_namespace(Check *check, Fix *fix, Span statement, Span opening, Span closing) {
  const Text *text = source_text(check->sources, statement.path);
  Span inside = {.path = statement.path, .begin = opening.end, .end = closing.begin};
  if (span_tokens(&check->scratch, check->sources, inside).count ==
      span_tokens(&check->scratch, check->sources, statement).count) {
    fix_replace(check->arena, fix, with_its_line(text, opening), "");
    fix_replace(check->arena, fix, with_its_line(text, closing), "");
  } else {
    fix_insert(check->arena, fix, statement.path, statement.begin,
               with_line_breaks_of(check->arena, text, "} // namespace\n"));
    fix_insert(check->arena, fix, statement.path, statement.end,
               with_line_breaks_of(check->arena, text, "\nnamespace {"));
  }
}

/* The brace of a type that is defined before the variable's name, or NULL. */
static const Token *type_body(Tokens statement, Declaration declaration) {
  const Token *brace = find_token(statement, "{");
  return brace && brace->begin < declaration.name.begin ? brace : NULL;
}

/* The type stays in the header, and the source file goes by its name. */
static void drop_type_body(Check *check, Fix *in_source, Path path, const Token *brace) {
  Tokens body = tokens_until(&check->scratch, source_text(check->sources, path), brace->end, "");
  fix_replace(&check->scratch, in_source, (Span){.path = path, .begin = brace[-1].end, .end = LAST(body).end},
              "");
}

/* A macro that the header takes back further down is gone, or means something else, in the source file. */
static bool uses_passing_macro(Check *check, Span moved) {
  const Text *text = source_text(check->sources, moved.path);
  Directives directives = directives_in(&check->scratch, text->bytes, text->length);
  Tokens tokens = span_tokens(&check->scratch, check->sources, moved);
  Map used = {0};
  EACH (token, tokens)
    map_add(&check->scratch, &used, token_hash(token));
  for (uint32_t known = 0; known != used.count;) {
    known = used.count;
    add_macro_words(&check->scratch, &used, directives);
  }
  EACH (directive, directives)
    if (token_is(directive.keyword, "undef") && directive.begin >= moved.end && directive.words.count &&
        map_get(&used, token_hash(directive.words.items[0])))
      return true;
  return false;
}

static bool can_move(Check *check, const Variable *variable, Declaration declaration, Tokens statement) {
  if (!statement.count || variable->is_const || variable->is_template || variable->is_inline ||
      variable->is_invalid || variable->placement != PLACED_IN_NAMESPACE ||
      strstr(variable->type->name, "(anonymous") || find_token(statement, "auto") ||
      uses_passing_macro(check, statement_span(declaration.name.path, statement)) ||
      is_conditional_at(&check->scratch, source_text(check->sources, declaration.name.path),
                        declaration.name.begin))
    return false;
  const Token *brace = type_body(statement, declaration);
  if (brace && (brace - statement.items < 2 || !token_is(brace[-2], "struct") ||
                brace[-1].kind != TOKEN_IDENTIFIER || !variable->is_external))
    return false;
  /* A macro that is `extern` for some units, or a definition elsewhere, means that it was split already. */
  EACH (module, check->program->modules)
    EACH (other, module->facts->variables)
      if (other->id == variable->id)
        EACH (each, other->declarations)
          if (span_equal(each.name, declaration.name) != each.is_definition)
            return false;
  return true;
}

static const Unit *uploader_of(Check *check, Id id) {
  EACH (copy, check->program->copies)
    EACH (use, copy->uses)
      if (copy->variable->id == id && use.effects & EFFECT_UPLOAD)
        return use.module->unit;
  return NULL;
}

static Units users_of(Check *check, const Home *home, Span statement) {
  Units units = {0};
  if (home->parsed)
    PUSH(&check->scratch, units, home->parsed->unit);
  EACH (parsed, check->units)
    if (parsed->facts && facts_file(parsed->facts, statement.path))
      EACH (variable, parsed->facts->variables)
        if (variable->is_used && span_contains(statement, principal_span(variable->declarations)))
          PUSH(&check->scratch, units, parsed->unit);
  return units;
}

static const char *with_linkage(Check *check, const Variable *variable, Tokens statement,
                                const char *definition) {
  bool needs_block =
      variable->is_extern_c && !(statement.count > 1 && statement.items[1].kind == TOKEN_STRING);
  return needs_block ? arena_printf(check->arena, "extern \"C\" {\n%s\n}", definition) : definition;
}

static const char *move_title(Check *check, const Home *home, const char *what_stays) {
  return arena_printf(check->arena, "Move definition to %s, %s in header", path_name(home->path), what_stays);
}

Fix move_variable(Check *check, VariableIn defined) {
  const Variable *variable = defined.variable;
  Declaration declaration = *definition_in(variable->declarations);
  Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
  if (!can_move(check, variable, declaration, statement))
    return (Fix){0};
  Path header = declaration.name.path;
  Span whole = statement_span(header, statement), opening, closing;
  const Token *keyword = find_token(statement, "static");
  bool is_unnamed =
      !variable->is_external && find_unnamed_namespace(check, header, whole.begin, &opening, &closing);
  if (!variable->is_external && !keyword && !is_unnamed)
    return (Fix){0};
  Variable *first = NULL;
  EACH (sibling, defined.module->facts->variables)
    if (!first && definition_in(sibling->declarations) &&
        span_contains(whole, principal_span(sibling->declarations)))
      first = sibling;
  /* Every variable of the statement gives the very same fix. */
  Home home = home_for(check, header, uploader_of(check, first ? first->id : variable->id));
  /* Copies that were private may have been meant to differ. */
  Fix fix = {.title = move_title(check, &home, "add extern"), .is_safe = variable->is_external},
      in_source = {0};
  const Token *brace = type_body(statement, declaration);
  if (brace)
    drop_type_body(check, &in_source, header, brace);
  if (is_unnamed)
    leave_unnamed_namespace(check, &fix, whole, opening, closing);
  if (keyword) {
    fix_replace(check->arena, &fix, span_of_token(header, *keyword), "extern");
    fix_replace(&check->scratch, &in_source, with_next_space(header, keyword), "");
  } else if (!find_token(statement, "extern")) {
    fix_insert(check->arena, &fix, header, whole.begin, "extern ");
  }
  EACH (sibling, defined.module->facts->variables)
    if (definition_in(sibling->declarations) && span_contains(whole, principal_span(sibling->declarations)))
      reduce_to_declarator(check, &fix, sibling, statement);
  home_receive(check, &fix, &home, with_linkage(check, variable, statement, edited(check, &in_source, whole)),
               variable->qualified_name, false);
  fix_require_rdc(check, &fix, users_of(check, &home, whole));
  return fix;
}

static bool has_private_symbols(const Module *module, Path header) {
  EACH (variable, module->facts->variables)
    if (module->copies[variable->index] && !module->copies[variable->index]->is_shared &&
        principal_span(variable->declarations).path == header && !variable->is_const)
      return true;
  return false;
}

Fix move_kernel(Check *check, FunctionIn defined) {
  Declaration declaration = *definition_in(defined.function->declarations);
  Path header = declaration.name.path;
  const Text *text = source_text(check->sources, header);
  Span whole = {
      .path = header, .begin = statement_start(check->sources, declaration), .end = declaration.value.end};
  Tokens head = span_tokens(&check->scratch, check->sources,
                            (Span){.path = header, .begin = whole.begin, .end = declaration.value.begin});
  if (declaration.name.in_macro || declaration.value.in_macro || declaration.value.path != header ||
      whole.end > text->length || !head.count || is_conditional_at(&check->scratch, text, whole.begin) ||
      uses_passing_macro(check, whole))
    return (Fix){0};
  Home home = home_for(check, header, NULL);
  Fix fix = {.title = move_title(check, &home, "leave the prototype"),
             .is_safe = !has_private_symbols(defined.module, header)};
  Fix in_source = {0};
  Spans parameters = arguments_after(&check->scratch, check->sources, header, declaration.name.end);
  EACH (parameter, parameters) {
    Tokens tokens = span_tokens(&check->scratch, check->sources, parameter);
    const Token *equals = find_token(tokens, "=");
    if (equals && equals > tokens.items)
      fix_replace(&check->scratch, &in_source,
                  (Span){.path = header, .begin = equals[-1].end, .end = parameter.end}, "");
  }
  /* Comments between the parameters and the body stay. */
  uint32_t body = declaration.value.begin;
  while (body > LAST(head).end && strchr(" \t\r\n", text->bytes[body - 1]))
    body--;
  fix_insert(check->arena, &fix, header, LAST(head).end, ";");
  fix_replace(check->arena, &fix, (Span){.path = header, .begin = body, .end = whole.end}, "");
  home_receive(check, &fix, &home, edited(check, &in_source, whole), defined.function->qualified_name, true);
  return fix;
}

Fix add_definition(Check *check, VariableIn declared) {
  const Variable *variable = declared.variable;
  Declaration declaration = variable->declarations.items[0];
  Path path = declaration.name.path;
  Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
  const Token *keyword = find_token(statement, "extern");
  int declarators = 0;
  EACH (other, declared.module->facts->variables)
    declarators +=
        keyword && span_contains(statement_span(path, statement), principal_span(other->declarations));
  if (!keyword || declarators != 1 || keyword[1].kind == TOKEN_STRING || variable->type->size == UNKNOWN ||
      variable->is_const || uses_passing_macro(check, statement_span(path, statement)) ||
      is_conditional_at(&check->scratch, source_text(check->sources, path), keyword->begin))
    return (Fix){0};
  Fix without_extern = {.title = arena_printf(check->arena, "Define '%s' here", variable->name)};
  fix_replace(check->arena, &without_extern, with_next_space(path, keyword), "");
  if (path == declared.module->unit->path)
    return without_extern;
  Home home = home_for(check, path, uploader_of(check, variable->id));
  Fix fix = {.title = arena_printf(check->arena, "Define '%s' in %s", variable->name, path_name(home.path))};
  home_receive(check, &fix, &home,
               with_linkage(check, variable, statement,
                            edited(check, &without_extern, statement_span(path, statement))),
               variable->qualified_name, false);
  fix_require_rdc(check, &fix, users_of(check, &home, statement_span(path, statement)));
  return fix;
}
