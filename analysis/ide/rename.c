/* A rename is whole only if every token with the old name is known to be this entity or another. */
#include "analysis/ide/rename.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/subject.h"
#include "analysis/ide/vocabulary.h"
#include "analysis/project/guess.h"
#include "base/strings.h"

#include "analysis/ide/lookup.h"
#include "analysis/ide/relatives.h"
#include "analysis/ide/structure.h"
#include <ctype.h>
#include <string.h>

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  const Entity *entity;
  const char *new_name;
  Mentions mentions;
  Map family; /* the ids of the entities that are renamed together */
  Map edited; /* span_key */
  Fix *fix;
  bool can_confirm;
  Span scope; /* of a local, its function; else nowhere */
  Error *error;
} Renaming;

static bool refuse(Renaming *renaming, Span place, const char *reason) {
  const Analysis *analysis = renaming->analysis;
  return fail(renaming->error, "cannot rename '%s': at %s, %s", renaming->entity->name,
              span_label(renaming->arena, analysis->sources, analysis->project->root, place), reason);
}

bool rename_is_possible(const Analysis *analysis, Mention asked, Error *error) {
  const Entity *entity = asked.entity;
  if (!entity || entity->kind == ENTITY_FILE)
    return fail(error, "there is no name to rename here");
  const char *reason =
      entity->is_library || !entity->declaration.path ||
              !project_contains(analysis->project, entity->declaration.path)
          ? "it is declared outside the workspace"
      : starts_with(entity->name, "operator") && !is_identifier_byte(entity->name[strlen("operator")])
          ? "it is an operator"
      : asked.roles & ROLE_GENERATED || entity->declaration.in_macro ? "a macro makes the name"

      : entity_is_function(entity) && string_equal(entity->name, "main") ? "it is the program's entry"
                                                                         : NULL;
  return !reason || fail(error, "cannot rename '%s': %s", entity->name, reason);
}

static bool is_valid_name(Arena *arena, const char *name) {
  for (const char *at = name; *at; at++)
    if (!is_identifier_byte(*at))
      return false;
  return *name && !isdigit((unsigned char)*name) && !strings_contain(language_keywords(arena), name);
}

static bool is_own_constructor(const Renaming *renaming, const Entity *other) {
  return renaming->entity->kind == ENTITY_STRUCT && other->kind == ENTITY_CONSTRUCTOR &&
         string_equal(other->scope, entity_qualified_name(renaming->arena, renaming->entity));
}

static bool is_used_within(const Renaming *renaming, Span extent) {
  EACH_REF (mention, renaming->mentions)
    if (span_contains(extent, mention->span))
      return true;
  return false;
}

/* `other` has the new name already. Would one of the two hide or redefine the other? */
static bool clashes_with(const Renaming *renaming, Mentions neighbours, const Mention *other) {
  const Entity *ours = renaming->entity, *theirs = other->entity;
  if (ours->kind == ENTITY_MACRO || theirs->kind == ENTITY_MACRO)
    return true;
  Mention function = function_around(neighbours, other->span);
  bool is_member = ours->kind == ENTITY_FIELD || ours->kind == ENTITY_METHOD,
       is_their_member = theirs->kind == ENTITY_FIELD || theirs->kind == ENTITY_METHOD;
  bool is_in_scope = function.entity && (!is_member || string_equal(function.entity->scope, ours->scope)) &&
                     (!is_their_member || string_equal(function.entity->scope, theirs->scope));
  bool shares_scope =
      !entity_is_local(ours) && !entity_is_local(theirs) && string_equal(ours->scope, theirs->scope);
  return shares_scope || (is_in_scope && is_used_within(renaming, function.extent));
}

static bool holds_word(const Text *text, const char *word) {
  return memmem(text->bytes, text->length, word, strlen(word)) != NULL;
}

static void add_edit(Renaming *renaming, Span place, bool is_unsure) {
  if (!map_add(renaming->arena, &renaming->edited, span_key(place)))
    return;
  fix_replace(renaming->arena, renaming->fix, place, renaming->new_name);
  LAST(renaming->fix->edits).is_unsure = is_unsure;
}

static bool is_in_directive(Tokens tokens, const Token *word, const char *keyword) {
  while (word > tokens.items && !word->starts_line)
    word--;
  return word->in_directive && word + 1 < tokens.items + tokens.count && token_is(word[1], keyword);
}

typedef enum { IS_ANOTHER, IS_PERHAPS, IS_OURS } Likelihood;

/* Of a word that clang gave no meaning. */
static Likelihood judge_word(Renaming *renaming, const Lookup *lookup, const Token *word) {
  const Entity *ours = renaming->entity, *meant = lookup_word(lookup, word);
  Span place = span_of_token(lookup->path, *word);
  bool follows_object = word > lookup->tokens.items && (token_is(word[-1], ".") || token_is(word[-1], "->"));
  bool is_ours = meant && map_get(&renaming->family, meant->id);
  bool is_in_macro = is_in_directive(lookup->tokens, word, "define");
  if (ours->kind != ENTITY_MACRO && follows_object && !*ours->scope && ours->kind != ENTITY_FIELD)
    return IS_ANOTHER;
  if (ours->kind != ENTITY_MACRO && !is_ours && !is_in_macro && meant && entity_is_local(meant))
    return IS_ANOTHER;
  if (is_in_directive(lookup->tokens, word, "pragma") && word > lookup->tokens.items + 1)
    return token_is(word[-1], "pragma") && word[-2].starts_line ? IS_ANOTHER
           : is_ours && !follows_object                         ? IS_OURS
                                                                : IS_PERHAPS;
  Conditionals conditionals =
      conditionals_in(renaming->arena, lookup->path, source_text(renaming->analysis->sources, lookup->path));
  EACH (conditional, conditionals) {
    Span whole = conditional_span(conditional);
    if (conditional.tests_side && span_contains(whole, place) && !follows_object && !is_in_macro &&
        entity_is_local(ours) && (is_ours || (!meant && span_contains(whole, ours->declaration))))
      return IS_OURS;
  }
  return IS_PERHAPS;
}

static bool check_file(Renaming *renaming, Path path, bool sees_entity) {
  Arena *arena = renaming->arena;
  const Entity *entity = renaming->entity;
  const Text *text = source_text(renaming->analysis->sources, path);
  if (!holds_word(text, entity->name) && !holds_word(text, renaming->new_name))
    return true;
  FilesInUnits readings = files_in_units(arena, renaming->analysis, path);
  Map known = {0};
  EACH (reading, readings) {
    Mentions mentions = mentions_as_read(arena, renaming->analysis, reading);
    EACH_REF (mention, mentions) {
      const Entity *other = mention->entity;
      if (sees_entity && string_equal(other->name, renaming->new_name) &&
          clashes_with(renaming, mentions, mention))
        return refuse(renaming, mention->span, arena_printf(arena, "the name '%s' is taken", other->name));
      if (mention->roles & ROLE_GENERATED || !string_equal(other->name, entity->name))
        continue;
      if (!map_get(&renaming->family, other->id) && !is_own_constructor(renaming, other) &&
          map_get(&renaming->edited, span_key(mention->span)))
        return refuse(renaming, mention->span,
                      "the same word also names something else, through a macro or a template");
      map_add(arena, &known, mention->span.begin);
    }
  }
  Lookup lookup = lookup_start(arena, renaming->analysis, path);
  EACH_REF (token, lookup.tokens) {
    Span place = span_of_token(path, *token);
    if (!token_is(*token, entity->name) || map_get(&known, token->begin) ||
        needs_no_meaning(lookup.tokens, token) ||
        (renaming->scope.path && !span_contains(renaming->scope, place)))
      continue;
    if (!readings.count)
      return refuse(renaming, place, "the name stands in a file that was not analysed");
    Likelihood likelihood = judge_word(renaming, &lookup, token);
    if (likelihood == IS_PERHAPS && !renaming->can_confirm)
      return refuse(renaming, place,
                    "the name stands in code that was not understood, such as an inactive #if branch, an "
                    "unused macro or a statement with an error");
    if (likelihood != IS_ANOTHER)
      add_edit(renaming, place, likelihood == IS_PERHAPS);
  }
  return true;
}

/* The files of every unit that can see the entity, and those that no unit reads. */
static Paths files_to_check(Renaming *renaming) {
  Arena *arena = renaming->arena;
  Paths paths = {0};
  Map chosen = {0}, read = {0}, homes = {0};
  bool is_in_header = false;
  EACH_REF (mention, renaming->mentions)
    if (mention->roles & ROLE_DECLARATION) {
      map_add(arena, &homes, POINTER_KEY(mention->span.path));
      is_in_header |= is_header(mention->span.path);
    }
  bool is_linked = entity_is_function(renaming->entity) || renaming->entity->kind == ENTITY_VARIABLE;
  EACH (parsed, renaming->analysis->units) {
    bool sees = false;
    if (!parsed->facts)
      continue;
    EACH (file, parsed->facts->files) {
      sees |= map_get(&homes, POINTER_KEY(file.path)) != NULL;
      map_add(arena, &read, POINTER_KEY(file.path));
    }
    EACH (file, parsed->facts->files)
      if (sees && map_add(arena, &chosen, POINTER_KEY(file.path)))
        PUSH(arena, paths, file.path);
  }
  /* Such a file can reach a name only by including its header, or by declaring it. */
  EACH (path, renaming->analysis->project->files) {
    if (map_get(&read, POINTER_KEY(path)))
      continue;
    const char *text = source_text(renaming->analysis->sources, path)->bytes;
    bool is_near = path_distance(path, renaming->entity->declaration.path) == 0;
    if ((is_in_header && strcasestr(text, path_name(renaming->entity->declaration.path))) ||
        (is_near && (is_linked || is_in_header)))
      PUSH(arena, paths, path);
  }
  return paths;
}

/* With its NULs taken out, text in an encoding that we cannot read still shows its names. */
static bool holds_name(Renaming *renaming, const Text *text) {
  const char *name = renaming->entity->name;
  char *plain = arena_alloc(renaming->arena, text->length + 1), *end = plain;
  for (uint32_t i = 0; i < text->length; i++)
    if (text->bytes[i])
      *end++ = text->bytes[i];
  for (const char *at = plain; (at = strstr(at, name)); at++)
    if ((at == plain || !is_identifier_byte(at[-1])) && !is_identifier_byte(at[strlen(name)]))
      return true;
  return false;
}

static bool refuse_for_unit(Renaming *renaming, IncompleteUnit unit, const char *doubt) {
  return fail(renaming->error, "cannot rename '%s': the unit %s %s, and could not be read whole (%s)",
              renaming->entity->name, path_display(renaming->analysis->project->root, unit.path), doubt,
              unit.reason);
}

/* The files that the unit has read, and those that it might have if it had been read whole. */
static Paths files_of(Renaming *renaming, const ParsedUnit *parsed) {
  Paths paths = project_unit_files(renaming->arena, (Project *)renaming->analysis->project, parsed->unit);
  if (parsed->facts)
    EACH (file, parsed->facts->files)
      PUSH(renaming->arena, paths, file.path);
  return paths;
}

/* Such a unit may have missed the very header that declares the name, so it counts whatever it includes. */
static bool check_incomplete_unit(Renaming *renaming, IncompleteUnit unit, Map *checked) {
  const Analysis *analysis = renaming->analysis;
  EACH (parsed, analysis->units) {
    Paths paths = parsed->unit->path == unit.path ? files_of(renaming, parsed) : (Paths){0};
    EACH (path, paths) {
      if (parsed->facts && !map_add(renaming->arena, checked, POINTER_KEY(path)))
        continue;
      const Text *text = source_find(analysis->sources, path);
      if (!text)
        return refuse_for_unit(renaming, unit, "may hold the name");
      bool is_unread =
          (!parsed->facts && !best_reader_of(analysis, path)) || strlen(text->bytes) < text->length;
      if (holds_name(renaming, text) && (is_unread || !check_file(renaming, path, false)))
        return refuse_for_unit(renaming, unit,
                               path == unit.path ? "holds the name"
                                                 : arena_printf(renaming->arena, "holds the name in %s",
                                                                path_display(analysis->project->root, path)));
    }
  }
  return true;
}

/* A constructor is renamed with its class. */
static Mention class_at(Arena *arena, const Analysis *analysis, Mention asked) {
  Mentions mentions = asked.entity->kind == ENTITY_CONSTRUCTOR ? mentions_in(arena, analysis, asked.span.path)
                                                               : (Mentions){0};
  EACH (mention, mentions)
    if (mention.entity->kind == ENTITY_STRUCT &&
        span_touches(asked.span, mention.span.path, mention.span.begin))
      return mention;
  return asked;
}

/* The entity, what it overrides and is overridden by, and its alternatives. */
static bool gather_family(Renaming *renaming, Mention member) {
  Arena *arena = renaming->arena;
  const Analysis *analysis = renaming->analysis;
  if (!map_add(arena, &renaming->family, member.entity->id))
    return true;
  Mentions own = linked_mentions_of(arena, analysis, member),
           relatives = alternatives_of(arena, analysis, own);
  EACH (mention, own)
    PUSH(arena, renaming->mentions, mention);
  if (member.entity->is_virtual) {
    Mentions heirs = heirs_of(arena, analysis, member.entity);
    EACH (heir, heirs)
      PUSH(arena, relatives, heir);
    EACH (parent, member.entity->parents) {
      Mentions overridden = mentions_of(arena, analysis, &(Entity){.id = parent});
      if (!overridden.count || overridden.items[0].entity->is_library)
        return refuse(renaming, member.entity->declaration, "it overrides a library's function");
      PUSH(arena, relatives, overridden.items[0]);
    }
  }
  EACH (relative, relatives)
    if (!gather_family(renaming, relative))
      return false;
  return true;
}

bool rename_entity(Arena *arena, const Analysis *analysis, Mention asked, const char *new_name,
                   bool can_confirm, Fix *fix, Error *error) {
  if (!rename_is_possible(analysis, asked, error))
    return false;
  asked = class_at(arena, analysis, asked);
  const Entity *entity = asked.entity;
  if (!is_valid_name(arena, new_name))
    return fail(error, "cannot rename '%s': '%s' is not an identifier, or is a keyword", entity->name,
                new_name);
  if (string_equal(new_name, entity->name))
    return true;
  if (!*entity->scope && !entity_is_local(entity) &&
      (is_everyday_name(new_name) || is_maths_function(new_name)))
    return fail(error, "cannot rename '%s': the name '%s' is taken by a built-in", entity->name, new_name);
  Renaming renaming = {arena,         analysis, entity, new_name, .fix = fix, .can_confirm = can_confirm,
                       .error = error};
  if (!gather_family(&renaming, asked))
    return false;
  EACH (mention, renaming.mentions) {
    if (mention.roles & ROLE_GENERATED)
      return refuse(&renaming, mention.span, "a macro makes the name");
    if (!project_contains(analysis->project, mention.span.path))
      return refuse(&renaming, mention.span, "it is used outside the workspace");
    add_edit(&renaming, mention.span, false);
  }
  if (entity_is_local(entity))
    renaming.scope =
        function_around(mentions_in(arena, analysis, entity->declaration.path), entity->declaration).extent;
  EACH (mention, renaming.mentions)
    if (!span_contains(renaming.scope, mention.span))
      renaming.scope = (Span){0};
  Paths paths = renaming.scope.path ? (Paths){&renaming.scope.path, 1, 1} : files_to_check(&renaming);
  EACH (path, paths)
    if (!check_file(&renaming, path, true))
      return false;
  IncompleteUnits incomplete =
      renaming.scope.path ? (IncompleteUnits){0} : analysis_incomplete(arena, analysis);
  Map checked = {0};
  EACH (unit, incomplete)
    if (!check_incomplete_unit(&renaming, unit, &checked))
      return false;
  return true;
}
